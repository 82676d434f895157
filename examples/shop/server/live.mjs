import { createHash } from 'node:crypto';

// Fixed by RFC 6455.
const handshakeSuffix = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const textFrame = 0x81;
const closeFrame = 0x88;

// Under 126 bytes, so that its length fits the frame's second byte.
const notice = Buffer.from(JSON.stringify({ notice: 'Next van leaves the workshop at 4 pm' }));

/** The WebSocket at /live: it sends the delivery notice and stays open. */
export function acceptLiveSocket(request, socket) {
  socket.on('error', () => socket.destroy());
  const key = request.headers['sec-websocket-key'];
  if (request.url !== '/live' || !key) {
    socket.end('HTTP/1.1 404 Not Found\r\n\r\n');
    return;
  }
  const accept = createHash('sha1').update(`${key}${handshakeSuffix}`).digest('base64');
  socket.write('HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n');
  socket.write(`Sec-WebSocket-Accept: ${accept}\r\n\r\n`);
  socket.write(Buffer.from([textFrame, notice.length, ...notice]));
  socket.on('data', (frame) => {
    if (frame[0] === closeFrame) socket.end(Buffer.from([closeFrame, 0]));
  });
  socket.on('end', () => socket.end());
}
