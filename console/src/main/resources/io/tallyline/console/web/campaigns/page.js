import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { number } from '../core/format.js';
import { live } from '../core/live.js';
import { go, path } from '../core/route.js';
import { button, choice, filters } from '../ui/forms.js';
import { pager, pastTheEnd } from '../ui/pages.js';
import { badge, detail, empty, heading, table, when } from '../ui/parts.js';
import { shareBar } from '../ui/shares.js';
import { campaignPage, progress } from './campaign.js';
import { askForPlan } from './plan.js';

const STATUSES = ['collecting', 'scheduled', 'sending', 'paused', 'done', 'cancelled'];

const LAYOUT = [
  ['Campaign', ({ id, title }) => [h('a', { href: path`#/campaigns/${id}` }, h('strong', null, id)), detail(title)], 'wide'],
  ['Status', (campaign) => badge(campaign.status)],
  ['Audience', (campaign) => number(campaign.audience), 'number'],
  ['Progress', (campaign) => [detail(`${number(campaign.sent)} sent`), shareBar(progress(campaign))]],
  ['Created', (campaign) => when(campaign.createdAt)],
];

export function campaignsPage({ item, query }) {
  if (item) return campaignPage(item);
  return [
    heading('Campaigns', { note: 'One push message to many users, each once.' }, button('New campaign', () => askForPlan(), 'primary')),
    filters((values) => go('#/campaigns', values),
      choice('Status', { id: 'status', name: 'status' }, [['', 'any'], ...STATUSES.map((each) => [each, each])], query.status)),
    h('section', { class: 'card' }, live(() => get('/v1/campaigns', { ...query, limit: 25 }), ({ campaigns, next }) => [
      campaigns.length
        ? table(LAYOUT, campaigns, (campaign) => campaign.id)
        : pastTheEnd(query.cursor) || empty(query.status ? `No campaign is ${query.status}` : 'No campaigns yet',
          'Write the message, upload who gets it, try it on one user, and send.', button('Create one', () => askForPlan())),
      pager('#/campaigns', query, next),
    ])),
  ];
}
