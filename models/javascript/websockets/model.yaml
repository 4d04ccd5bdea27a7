library: Socket.IO and ws
language: javascript
types:
  socket.io, socket.io.Server, ws.Server, ws.WebSocketServer:
    call: { returns: socket.io.Server }
    methods:
      of, listen: { returns: socket.io.Server, flows: [] }
      use: { callbacks: { at: arg0, params: [socket.io.Socket] }, flows: [] }
      on:
        when: { at: arg0, is: [connection, connect] }
        callbacks: { at: arg1, params: [socket.io.Socket, http.IncomingMessage] }
    properties:
      sockets: { returns: socket.io.Server }
  socket.io.Socket:
    properties:
      handshake: { source: { in: query } }
    methods:
      on, once:
        unless: { at: arg0, is: [disconnect, disconnecting, close, error] }
        callbacks: { at: arg1, params: [socket.io.Message, socket.io.Message] }
      emit, send, join: { flows: [] }
  socket.io.Message:
    source: { in: body }
