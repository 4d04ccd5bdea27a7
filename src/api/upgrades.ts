import { IncomingMessage } from 'node:http';

/**
 * Java's HTTP client and `curl --http2` offer an upgrade to HTTP/2 on ordinary requests. Once a WebSocket route
 * exists Node hands over every offer, without its body, unless the request's `upgrade` flag reads false.
 */
export class WebSocketUpgradesOnly extends IncomingMessage {
  declare offersUpgrade: boolean | null;

  get upgrade(): boolean {
    return this.offersUpgrade === true && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean | null) {
    this.offersUpgrade = offered;
  }
}
