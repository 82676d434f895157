import { listen } from './http.mjs';

/** Stands in for a third party: a second loopback port, which the manifest does not list. */
export async function startTracker() {
  const requests = [];
  const { url, close } = await listen(0, (request, response) => {
    requests.push(request.url);
    response.writeHead(200, { 'content-type': 'text/javascript' }).end('window.tracked = true;');
  });
  return { url, requests, close };
}
