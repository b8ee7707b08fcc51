/** How to reach AWS. By default the SDK finds its endpoints and credentials as usual. */
export interface AwsOptions {
  /** One endpoint for S3 and KMS, such as that of a local simulator. */
  readonly endpoint?: string;
  readonly credentials?: {
    readonly accessKeyId: string;
    readonly secretAccessKey: string;
    readonly sessionToken?: string;
  };
}

// The SDK would wait for ever.
const TIMEOUTS = { connectionTimeout: 10_000, requestTimeout: 60_000, throwOnRequestTimeout: true };

/** One SDK client for each region, made on first use. */
export class RegionalClients<Client extends { destroy(): void }> {
  readonly #clients = new Map<string, Promise<Client>>();
  readonly #options: AwsOptions;
  readonly #create: (config: object) => Promise<Client>;

  constructor(options: AwsOptions, create: (config: object) => Promise<Client>) {
    this.#options = options;
    this.#create = create;
  }

  in(region: string): Promise<Client> {
    return this.#clients.getOrInsertComputed(region, () =>
      this.#create({ ...this.#options, region, requestHandler: TIMEOUTS }),
    );
  }

  async close(): Promise<void> {
    const clients = [...this.#clients.values()];
    this.#clients.clear();
    for (const client of await Promise.all(clients)) client.destroy();
  }
}

/** Whether the SDK threw one of these errors. */
export function isAwsError(error: unknown, ...names: string[]): boolean {
  return error instanceof Error && names.includes(error.name);
}
