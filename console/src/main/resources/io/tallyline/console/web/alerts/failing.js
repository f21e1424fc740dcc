import { get, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { number } from '../core/format.js';
import { live } from '../core/live.js';
import { path } from '../core/route.js';
import { action, button } from '../ui/forms.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, empty, muted, table, when } from '../ui/parts.js';
import { curl } from '../ui/snippet.js';
import { askForSilence } from './silences.js';

const MARKS = ['flapping', 'acknowledged', 'silenced', 'inhibited'];

const LAYOUT = [
  ['Alert', (alert) => [alertName(alert), alert.message && detail(alert.message)], 'wide'],
  ['State', (alert) => [badge(alert.severity), MARKS.filter((mark) => alert[mark]).map((mark) => badge(mark))], 'badges'],
  ['Since', (alert) => when(alert.since)],
  ['Failures', (alert) => [number(alert.failures), alert.suppressed > 0 && detail(`${number(alert.suppressed)} held`)], 'number'],
  ['', (alert) => [
    !alert.acknowledged && action('Acknowledge', () => act(alert, 'acknowledge', 'Acknowledged.'), 'small'),
    button('Silence', () => askForSilence(alert), 'small'),
    action('Resolve', () => act(alert, 'resolve', 'Resolved.'), 'small'),
  ], 'buttons'],
];

export const alertName = ({ type, target }) => [h('strong', null, type), target && muted(` · ${target}`)];

export function failing(query) {
  return live(() => get('/v1/alerts', { state: 'failing', limit: 50, cursor: query.failing }), ({ alerts, next }) => [
    alerts.length
      ? table(LAYOUT, alerts, ({ type, target }) => JSON.stringify([type, target]))
      : pastTheEnd(query.failing) || empty('Nothing is failing', 'A failure shows here as soon as it is reported:',
        curl('/v1/alerts', '{"type": "product-sync", "message": "The feed is empty"}')),
    pager('#/alerts', query, next, 'failing'),
  ]);
}

/** An empty target names the alert that has none. To leave it out would mean them all. */
async function act({ type, target }, verb, said) {
  await post(path`/v1/alerts/${type}/${verb}?target=${target ?? ''}`);
  return said;
}
