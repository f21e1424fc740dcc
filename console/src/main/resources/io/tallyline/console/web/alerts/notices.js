import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { plural } from '../core/format.js';
import { live } from '../core/live.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, disclosure, table, when } from '../ui/parts.js';
import { code } from '../ui/snippet.js';

const LAYOUT = [
  ['Notice', (notice) => disclosure(notice.title, code(notice.text)), 'wide'],
  ['Kind', (notice) => badge(notice.kind)],
  ['Delivery', (notice) => notice.deliveries.map(delivery), 'badges'],
  ['Raised', (notice) => when(notice.at)],
];

export function notices(query) {
  return live(() => get('/v1/notices', { limit: 15, cursor: query.notices }), (reply) => [
    reply.notices.length
      ? table(LAYOUT, reply.notices, (notice) => notice.id)
      : pastTheEnd(query.notices)
        || h('p', { class: 'muted' }, 'None yet. Notices go to the channels in the settings file, or else to the log.'),
    pager('#/alerts', query, reply.next, 'notices'),
  ], 3000);
}

function delivery({ channel, state, attempts, error }) {
  return [badge(state, `${channel}: ${state}`), error && detail(`${plural(attempts, 'attempt')}: ${error}`)];
}
