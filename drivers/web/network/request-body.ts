const MULTIPART_FIELD = /; name="([^"]*)"\r\n\r\n(.*?)\r\n--/gs;

/** JSON or form fields where the body is one of those, and otherwise the text. Apps often mislabel JSON. */
export function parseBody(text: string | null | undefined, contentType = ''): unknown {
  if (!text) return undefined;
  if (contentType.includes('multipart/'))
    return Object.fromEntries([...text.matchAll(MULTIPART_FIELD)].map(([, name, value]) => [name, value]));
  try {
    return JSON.parse(text);
  } catch {
    return contentType.includes('urlencoded') ? Object.fromEntries(new URLSearchParams(text)) : text;
  }
}
