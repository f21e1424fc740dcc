// What waits for an operator: events that could not be applied, and calls that were given up.

import { get, post, remove, upload } from '../core/api.js';
import { h } from '../core/dom.js';
import { pretty } from '../core/format.js';
import { live } from '../core/live.js';
import { action, ask, button, confirmed, field } from '../ui/forms.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, disclosure, table, when } from '../ui/parts.js';
import { code } from '../ui/snippet.js';
import { STREAMS } from './streams.js';

export function setAside(query) {
  return listing('set-aside', 'events', query, 'None. An event that cannot be applied waits here with its reason.', [
    ['Reason', (event) => [event.reason, content(event)], 'wide'],
    ['Stream', (event) => event.stream],
    ['Set aside', (event) => when(event.time)],
    ['', (event) => [event.replayedAt ? badge('replayed') : replay(event), discard(event, 'event')], 'buttons'],
  ]);
}

export function undelivered(query) {
  return listing('undelivered', 'work', query, 'None. A notice or webhook that was given up waits here.', [
    ['Destination', (call) => [call.destination, detail(call.lastError)], 'wide'],
    ['Stream', (call) => call.stream],
    ['Attempts', (call) => call.attempts, 'number'],
    ['Since', (call) => when(call.since)],
    ['', (call) => [
      action('Retry', () => post(`${call.address}/retry`).then(() => 'It will be tried again.'), 'small'),
      discard(call, 'call'),
    ], 'buttons'],
  ]);
}

/** One table for all streams. A stream that cannot be read is named, and does not hide the others. */
function listing(route, member, query, whenEmpty, layout) {
  const cursor = ({ name }) => query[`${route}-${name}`];
  const page = ({ name }) => get(`/v1/${route}/${name}`, { limit: 20, cursor: cursor({ name }) }).then(
    (reply) => ({ name, next: reply.next, rows: reply[member] }),
    (failure) => ({ name, failure, rows: [] }));
  return live(() => Promise.all(STREAMS.map(page)), (pages) => {
    const rows = pages.flatMap(({ name, rows }) =>
      rows.map((row) => ({ ...row, stream: name, address: `/v1/${route}/${name}/${row.id}` })));
    const failed = pages.filter((each) => each.failure);
    return [
      failed.length > 0
        && h('p', { class: 'trouble' }, `${failed.map((each) => each.name).join(', ')}: ${failed[0].failure.message}`),
      rows.length
        ? table(layout, rows, (row) => row.address)
        : !failed.length && (pastTheEnd(STREAMS.some(cursor)) || h('p', { class: 'muted' }, whenEmpty)),
      pages.map(({ name, next }) => pager('#/overview', query, next, `${route}-${name}`, name)),
    ];
  }, 5000);
}

function content({ message, event }) {
  return (message ?? event) && disclosure('Show the event', code(pretty(message ?? event)));
}

/** A message that ingest could not read would fail the same way again, so it is offered for correction. */
function replay({ address, message }) {
  const said = () => 'The event is on its way again.';
  if (message === null) return action('Replay', () => post(`${address}/replay`).then(said), 'small');
  const send = ({ corrected }) => upload(`${address}/replay`, corrected, 'application/json').then(said);
  return button('Replay', () => ask('Replay this message', 'Replay', send,
    field('Message', { name: 'corrected', rows: 8, value: message, required: true }, 'Correct it first, if need be.')), 'small');
}

function discard({ address }, noun) {
  return confirmed('Discard', `Discard this ${noun}?`, 'It cannot be brought back.', () => remove(address), 'small');
}
