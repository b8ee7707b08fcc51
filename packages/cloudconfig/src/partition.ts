export function isChinaRegion(region: string): boolean {
  return region.startsWith("cn-");
}

/** The second field of ARNs in a region. */
export function partitionOf(region: string): string {
  if (isChinaRegion(region)) return "aws-cn";
  return region.startsWith("us-gov-") ? "aws-us-gov" : "aws";
}

export function awsDomain({ isChinaRegion }: { isChinaRegion: boolean }): string {
  return isChinaRegion ? "amazonaws.com.cn" : "amazonaws.com";
}
