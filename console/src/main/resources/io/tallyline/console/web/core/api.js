// The public API. Addresses are relative to the page, so a proxy may serve Tallyline under a prefix.

import { withQuery } from './route.js';
import { session } from './session.js';

export const BASE = new URL('.', location.href).href.replace(/\/$/, '');

export class Refusal extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export const get = (address, query) => json('GET', withQuery(address, query));
export const post = (address, body) => json('POST', address, body);
export const put = (address, body) => json('PUT', address, body);
export const remove = (address) => json('DELETE', address);

/** Sends a file from disk without reading it into memory. */
export async function upload(address, file, type) {
  return parse(await request(address, { method: 'POST', body: file, type }));
}

/** A plain link cannot carry the key, so the file is fetched first. */
export async function download(address, name) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await (await request(address, { patience: 3_600_000 })).blob());
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param options.allow a status besides 2xx that is an answer */
export async function request(address, { method, body, type, etag, allow, patience = 30_000, key = session.key() } = {}) {
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(type && { 'Content-Type': type }),
    ...(etag && { 'If-None-Match': etag }),
  };
  const signal = method && method !== 'GET' ? null : AbortSignal.timeout(patience);
  const reply = await fetch(BASE + address, { method, body, headers, signal, cache: 'no-store' }).catch(() => {
    throw new Refusal(0, 'Tallyline does not answer.');
  });
  if (reply.ok || reply.status === allow) return reply;
  if (reply.status === 401 && key && key === session.key()) session.end();
  const problem = await reply.json().catch(() => ({}));
  throw new Refusal(reply.status, problem.detail ?? `The answer was ${reply.status}.`);
}

/** A long number in a job's input or a campaign's data would otherwise be rounded, and shown or saved wrongly. */
export function parseExactly(text) {
  return JSON.parse(text, (_, value, context) =>
    (typeof value === 'number' && context && isRounded(value, context.source) ? JSON.rawJSON(context.source) : value));
}

function isRounded(value, source) {
  const digits = (number) => number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  return digits(String(value)) !== digits(source);
}

async function json(method, address, body) {
  const content = body === undefined ? {} : { body: JSON.stringify(body), type: 'application/json' };
  return parse(await request(address, { method, ...content }));
}

async function parse(reply) {
  const text = await reply.text();
  return text ? parseExactly(text) : null;
}
