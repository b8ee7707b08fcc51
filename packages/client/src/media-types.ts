// The headers of each kind of request, made once.
const JSON_TYPE = "application/json";
export const READ = { accept: JSON_TYPE };
const asWrapper = (kind: string) => ({
  accept: `${JSON_TYPE};as=${kind};g=meta.k8s.io;v=v1,${JSON_TYPE}`,
});
export const READ_METADATA = asWrapper("PartialObjectMetadata");
export const READ_METADATA_LIST = asWrapper("PartialObjectMetadataList");
const sending = (type: string) => ({ accept: JSON_TYPE, "content-type": type });
export const WRITE = sending(JSON_TYPE);
export const PATCH = {
  merge: sending("application/merge-patch+json"),
  strategic: sending("application/strategic-merge-patch+json"),
  json: sending("application/json-patch+json"),
  apply: sending("application/apply-patch+yaml"),
};
