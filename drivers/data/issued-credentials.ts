import { unescape as unescapeUrl } from 'node:querystring';
import type { Redactor } from '../../evidence/redaction.ts';
import { isCredential, isOpaque, isUnnamedToken, tokensInAddresses } from '../../evidence/tokens.ts';
import { parseJson } from '../requests/body.ts';

export interface Cookie {
  name: string;
  value: string;
  httpOnly?: boolean;
}

/** A cookie that remembers a record, whose id must stay readable. */
const NAMES_A_RECORD = /last|recent|current|selected|active|[_-]id$|[a-z]Id$/;
/** A store of an app's whole state can be megabytes of JSON, and is written again on each change. */
const MAX_PARSED_LENGTH = 256 * 1024;
/** An HttpOnly cookie this long is taken for a session's, even if it happens to read like words and numbers. */
const MIN_SESSION_LENGTH = 16;
const MAX_DEPTH = 12;

/** Teaches the redactor the credentials among what an app gives to a session. Settings and records' ids are left. */
export class IssuedCredentials {
  readonly #redactor: Redactor;

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  fromCookie({ name, value: written, httpOnly }: Cookie): void {
    const value = unescapeUrl(written).replace(/^"(.*)"$/, '$1');
    const mayBeSession = !/\s|^\/\w+\/|^https?:/.test(value) && (httpOnly || !NAMES_A_RECORD.test(name));
    const isLikeSession = isOpaque(value) || (httpOnly && value.length >= MIN_SESSION_LENGTH && /\d/.test(value));
    if (/^(j:)?[[{]/.test(value)) this.fromData(value.replace(/^j:/, ''), name);
    else if (isCredential(name, value) || isUnnamedToken(value) || (mayBeSession && isLikeSession))
      this.#redactor.learnIssued(value);
  }

  /** A request's or a reply's. Chromium joins repeated headers with line breaks. */
  fromHeaders(headers: Record<string, string>): void {
    for (const [header, joined] of Object.entries(headers)) {
      const name = header.toLowerCase();
      for (const line of joined.split('\n')) {
        if (name === 'set-cookie') this.#fromPair(line.split(';', 1)[0] ?? '', /;\s*httponly/i.test(line));
        else if (name === 'cookie') for (const pair of line.split(';')) this.#fromPair(pair, false);
        else if (name.endsWith('authorization')) this.fromData(line.replace(/^\w+ +/, ''), name);
        else if (!/idempotency|^sec-/.test(name)) this.fromData(line, name);
      }
    }
  }

  /** The tokens in an address, because a page may go on to show them alone. */
  fromAddress(url: string): void {
    for (const span of tokensInAddresses(url)) this.#redactor.learnIssued(unescapeUrl(url.slice(...span)));
  }

  /** An item of local or session storage. */
  fromStorage(name: string, value: string): void {
    if (/^"?[\w.~+/=-]+"?$/.test(value) && isUnnamedToken(value)) this.#redactor.learnIssued(value.replaceAll('"', ''));
    else this.fromData(value, name);
  }

  /** JSON, parsed or not, whose keys say which of its values are credentials. */
  fromData(data: unknown, name = '', depth = 0): void {
    if (depth > MAX_DEPTH) return;
    if (typeof data === 'string') {
      if (data.length > MAX_PARSED_LENGTH) return;
      if (/^["[{]/.test(data)) this.fromData(parseJson(data), name, depth + 1);
      else if (isCredential(name, data)) this.#redactor.learnIssued(data);
    } else if (Array.isArray(data)) for (const item of data) this.fromData(item, name, depth + 1);
    else if (typeof data === 'object' && data !== null) {
      for (const [key, value] of Object.entries(data))
        this.fromData(value, key === 'id' || key === 'value' ? `${name}_${key}` : key, depth + 1);
    }
  }

  #fromPair(pair: string, httpOnly: boolean): void {
    const at = pair.indexOf('=');
    this.fromCookie({ name: pair.slice(0, Math.max(0, at)).trim(), value: pair.slice(at + 1).trim(), httpOnly });
  }
}
