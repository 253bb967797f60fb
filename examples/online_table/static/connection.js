// The socket to one room. It keeps this tab's seat, notices when it has died, and reconnects.

const NO_SUCH_ROOM = 4404;
const HEARTBEAT_MS = 5000;
const RETRY_MS = 1000;

let socket;

export function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// A tab plays one seat. Its browser also lists every seat that it has had in the room, so that a
// new tab can go back to one.
const spares = (code) => localStorage.getItem(`seat ${code}`)?.split(" ") ?? [];

function remember(code, token) {
  sessionStorage.setItem(`seat ${code}`, token ?? "");
  if (token && !spares(code).includes(token)) {
    localStorage.setItem(`seat ${code}`, [...spares(code), token].slice(-12).join(" "));
  }
}

export function connect(code, handlers) {
  socket = new WebSocket(new URL(`rooms/${code}`, location.href).href.replace(/^http/, "ws"));
  let heard = true;
  const heartbeat = setInterval(() => {
    if (!heard) return drop();
    heard = false;
    send({ type: "ping", id: 0 });
  }, HEARTBEAT_MS);

  // A dead socket can take minutes to close, so this does not wait for it.
  function drop(event) {
    clearInterval(heartbeat);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    if (event?.code === NO_SUCH_ROOM) return handlers.onNoRoom();
    handlers.onLost();
    setTimeout(connect, RETRY_MS, code, handlers);
  }

  socket.onclose = drop;
  socket.onopen = () => {
    handlers.onOpen({ token: sessionStorage.getItem(`seat ${code}`), spares: spares(code) });
  };
  socket.onmessage = (event) => {
    heard = true;
    const message = JSON.parse(event.data);
    if (message.type === "room") remember(code, message.token);
    handlers.onMessage(message);
  };
}
