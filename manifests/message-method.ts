// The recorder takes the guard's rules into a page, so this file imports nothing.

/** Stands where a request has its method, for a message that is sent over a WebSocket. */
export const MESSAGE_METHOD = 'SEND';
