import type { CDPSession } from 'playwright';

interface PausedReply {
  requestId: string;
  responseHeaders?: { name: string; value: string }[];
}

/** A worker starts before anything can be evaluated in it, so its script is the only place that is early enough. */
export async function prependToScript(
  session: CDPSession,
  { requestId, responseHeaders = [] }: PausedReply,
  prelude: string,
): Promise<void> {
  const { body, base64Encoded } = await session.send('Fetch.getResponseBody', { requestId });
  const script = Buffer.from(body, base64Encoded ? 'base64' : 'utf8').toString();
  // "use strict" counts only as the first statement.
  const strict = /^\s*(['"])use strict\1/.test(script) ? "'use strict';" : '';
  await session.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: 200,
    responseHeaders: responseHeaders.filter(({ name }) => !/^content-(length|encoding)$/i.test(name)),
    body: Buffer.from(strict + prelude + script.replace(/^#!.*/, '')).toString('base64'),
  });
}
