import { BASE, get, remove } from '../core/api.js';
import { h } from '../core/dom.js';
import { moment } from '../core/format.js';
import { live } from '../core/live.js';
import { path } from '../core/route.js';
import { button, confirmed, inform } from '../ui/forms.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, empty, muted, table, when } from '../ui/parts.js';
import { code, snippet } from '../ui/snippet.js';
import { tone } from '../ui/tones.js';

/** Each monitor's runs take a request, so a page holds few. */
const PER_PAGE = 15;
const URGENCY = ['failing', 'late', 'running', 'ok', 'new'];

const LAYOUT = [
  ['Monitor', (monitor) => [h('strong', null, monitor.type), detail(expectation(monitor))], 'wide'],
  ['State', (monitor) => badge(monitor.state)],
  ['Recent runs', ({ runs }) => (runs.length ? strip(runs) : muted('None yet'))],
  ['Last ping', (monitor) => when(monitor.pingedAt)],
  ['Next due', (monitor) => when(monitor.dueAt)],
  ['', (monitor) => [
    monitor.runs.length > 0 && button('Runs', () => showRuns(monitor), 'small'),
    monitor.createdByPing && confirmed('Delete', `Delete ${monitor.type}?`, 'Nobody is told any more when it stays silent.',
      () => remove(path`/v1/monitors/${monitor.type}`), 'small'),
  ], 'buttons'],
];

export function monitors(query) {
  return live(() => load(Number(query.monitors) || 0), ({ rows, next }) => [
    rows.length
      ? table(LAYOUT, rows, (monitor) => monitor.type)
      : pastTheEnd(query.monitors) || empty('No monitors', 'A monitor notices when a scheduled job stays silent. Its first ping makes one:',
        snippet(`curl "${BASE}/ping/$TALLYLINE_KEY/nightly-backup?create=1"`)),
    pager('#/alerts', query, next, 'monitors'),
  ], 4000);
}

async function load(first) {
  const all = (await get('/v1/monitors')).monitors.sort((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state));
  const rows = await Promise.all(all.slice(first, first + PER_PAGE).map(async (monitor) =>
    ({ ...monitor, ...(await get(path`/v1/monitors/${monitor.type}/runs`, { limit: 20 })) })));
  return { rows, next: all.length > first + PER_PAGE ? first + PER_PAGE : null };
}

function expectation({ schedule, every, timezone, grace }) {
  return `${schedule ? `${schedule} (${timezone})` : `every ${every}`}, grace ${grace}`;
}

function strip(runs) {
  const label = `Newest first: ${runs.map((run) => run.result).join(', ')}`;
  return h('span', { class: 'runs', role: 'img', 'aria-label': label },
    runs.toReversed().map((run) => h('i', { class: tone(run.result), title: `${run.result}, ${moment(run.at)}` })));
}

function showRuns({ type, runs }) {
  inform(`Runs of ${type}`, table([
    ['Time', (run) => [moment(run.at), run.output && code(run.output)], 'wide'],
    ['Result', (run) => badge(run.result)],
    ['Exit code', (run) => run.exitCode ?? '–', 'number'],
    ['Took', (run) => run.duration ?? '–', 'number'],
  ], runs, (run) => run.at));
}
