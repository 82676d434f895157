import { GATEWAY_SWEEP_MS } from '../../manifests/timeouts.ts';

/** A map whose entries expire, so that the gateway's memory use stays bounded by recent traffic. */
export class ExpiringMap<Value> {
  readonly #entries = new Map<string, { value: Value; until: number }>();
  #nextSweep = 0;

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    return entry && entry.until > Date.now() ? entry.value : undefined;
  }

  set(key: string, value: Value, lifetimeMs: number): Value {
    const now = Date.now();
    if (now >= this.#nextSweep) {
      this.#nextSweep = now + GATEWAY_SWEEP_MS;
      for (const [other, { until }] of this.#entries) if (until <= now) this.#entries.delete(other);
    }
    this.#entries.set(key, { value, until: now + lifetimeMs });
    return value;
  }
}

/** Returns a function that counts one request for a key, and says whether it is within the minute's limit. */
export function rateLimit(perMinute: number): (key: string) => boolean {
  const windows = new ExpiringMap<{ count: number }>();
  return (key) => {
    const window = windows.get(key) ?? windows.set(key, { count: 0 }, 60_000);
    window.count += 1;
    return window.count <= perMinute;
  };
}
