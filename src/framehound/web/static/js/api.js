// Calls to the server. A failure becomes an error whose message can be shown.

/** An address with a query. Empty values are left out. */
export function withQuery(path, query = {}) {
  const pairs = query instanceof URLSearchParams ? [...query] : Object.entries(query);
  const given = pairs.filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const fileUrl = (content, part, query) =>
  withQuery(`/api/files/${encodeURIComponent(content)}/${part}`, query);

export const uploadPictureUrl = (upload) => `/api/uploads/${encodeURIComponent(upload)}/picture`;

export async function fetched(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Start `framehound serve` again.");
  });
  if (response.ok) return response;
  if (response.status === 401) {
    throw new Error("The server was restarted. Open the address that `framehound serve` printed.");
  }
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(detail ?? `The server failed (${response.status}). Its terminal tells why.`);
}

async function call(method, path, options = {}) {
  const response = await fetched(`/api${path}`, { method, ...options });
  return response.status === 204 ? null : response.json();
}

const asJson = (body) => ({
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const get = (path, query) => call("GET", withQuery(path, query));
export const post = (path, body) => call("POST", path, asJson(body));
export const patch = (path, body) => call("PATCH", path, asJson(body));
export const remove = (path, query) => call("DELETE", withQuery(path, query));

export const details = (content) => get(`/files/${encodeURIComponent(content)}`);

export const upload = (file) =>
  call("POST", withQuery("/uploads", { name: file.name }), { body: file });

/** Wrap `work` so that one call runs at a time, and of those that wait only the last. */
export function latestOnly(work) {
  let busy = false;
  let waiting = null;
  return async (...values) => {
    waiting = values;
    if (busy) return;
    busy = true;
    try {
      while (waiting) {
        const taken = waiting;
        waiting = null;
        await work(...taken);
      }
    } finally {
      busy = false;
    }
  };
}
