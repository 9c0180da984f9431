// Calls to the service, and addresses within the page.

/** A `body` that is a Blob goes as it is, and any other as JSON. A refusal is thrown, with the service's words. */
export async function call(method, path, { query = {}, body } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  // From the origin, since `fetch` refuses an address that has the token in it.
  const reply = await fetch(`${location.origin}/review/${path}${search(query)}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: isJson ? { "content-type": "application/json" } : {},
  }).catch(() => {
    throw new Error("The service does not answer. Is newsloom serve still running?");
  });
  if (reply.status === 204) return;
  const content = reply.headers.get("content-type")?.includes("json") ? await reply.json() : null;
  if (!reply.ok) throw new Error(content?.error ?? `The service answered ${reply.status}.`);
  return content;
}

export function link(view, query = {}) {
  return `#/${view}${search(query)}`;
}

/** The number beside "Queue". */
export async function countWaiting() {
  const { length } = await call("GET", "queue");
  Object.assign(document.getElementById("waiting"), { textContent: length, hidden: !length });
  return length;
}

function search(query) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}
