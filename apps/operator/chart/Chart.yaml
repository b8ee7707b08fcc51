apiVersion: v2
name: keelson
description: Turns CRDs into workloads, and rolls them out over a fleet of clusters
