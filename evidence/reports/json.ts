import type { Handoff } from '../handoff.ts';
import { plainJson } from '../plain-text.ts';

/** handoff.json, and what --json prints. */
export function jsonReport(handoff: Handoff): string {
  return `${plainJson(handoff, 2)}\n`;
}
