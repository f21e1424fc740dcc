import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { live } from '../core/live.js';
import { go, path } from '../core/route.js';
import { choice, field, filters } from '../ui/forms.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, empty, heading, table, when } from '../ui/parts.js';
import { shareBar } from '../ui/shares.js';
import { curl } from '../ui/snippet.js';
import { jobPage } from './job.js';
import { took } from './timeline.js';

const STATUSES = ['queued', 'running', 'succeeded', 'failed', 'cancelled'];

const LAYOUT = [
  ['Job', (job) => [h('a', { href: path`#/jobs/${job.id}` }, h('strong', null, job.name)), detail(job.ref ?? job.id)], 'wide'],
  ['Status', (job) => badge(job.status)],
  ['Steps', ({ completedSteps: done, totalSteps: all }) =>
    [detail(`${done} of ${all}`), shareBar([['succeeded', done], ['open', all - done]])]],
  ['Submitted', (job) => when(job.createdAt)],
  ['Took', (job) => took(job.createdAt, job.endedAt), 'number'],
];

export function jobsPage({ item, query }) {
  if (item) return jobPage(item);
  return [
    heading('Jobs', { note: 'The newest first.' }),
    filters((values) => go('#/jobs', values),
      choice('Status', { id: 'status', name: 'status' }, [['', 'any'], ...STATUSES.map((each) => [each, each])], query.status),
      field('Name', { id: 'name', name: 'name', type: 'search', value: query.name }),
      field('Ref', { id: 'ref', name: 'ref', type: 'search', value: query.ref })),
    h('section', { class: 'card' }, live(() => get('/v1/jobs', { ...query, limit: 25 }), ({ jobs, next }) => [
      jobs.length ? table(LAYOUT, jobs, (job) => job.id) : pastTheEnd(query.cursor) || nothing(query),
      pager('#/jobs', query, next),
    ], 1500)),
  ];
}

function nothing(query) {
  return Object.values(query).some(Boolean)
    ? empty('No job matches', 'A name or a ref must be given in full.', h('a', { class: 'button', href: '#/jobs' }, 'Show all'))
    : empty('No jobs yet', 'Submit one, or run “tallyline demo”.',
      curl('/v1/jobs', '{"name": "hello", "steps": [{"name": "rest", "type": "delay", "duration": "10s"}]}'));
}
