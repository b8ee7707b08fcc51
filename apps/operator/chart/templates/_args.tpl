{{- define "keelson.args" -}}
{{- $args := list "run" (print "--namespace=" .Release.Namespace) (print "--controllers=" (join "," .Values.controllers)) -}}
{{- if .Values.shards }}{{ $args = append $args (print "--shards=" .Values.shards) }}{{ end -}}
{{- toJson (concat $args .Values.args) -}}
{{- end -}}
