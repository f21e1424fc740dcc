// The pieces that pages are laid out with.

import { h } from '../core/dom.js';
import { moment, number, relative, words } from '../core/format.js';
import { tone } from './tones.js';

/** @param back the address and name of the page above this one */
export function heading(title, { back, status, note }, ...actions) {
  return h('div', { class: 'heading' },
    h('div', null,
      back && h('a', { class: 'back', href: back[0] }, `← ${back[1]}`),
      h('h1', null, h('span', null, title), status && badge(status)),
      note && h('p', { class: 'muted' }, note)),
    h('div', { class: 'actions' }, actions));
}

export function card(title, content, ...actions) {
  return h('section', { class: 'card' },
    h('header', null, h('h2', null, title), h('div', { class: 'actions' }, actions)), content);
}

export const columns = (...cards) => h('div', { class: 'columns' }, cards);
export const stack = (...parts) => h('div', { class: 'stack' }, parts);
export const badge = (state, text = words(state)) => h('span', { class: `badge ${tone(state)}` }, text);
export const muted = (...text) => h('span', { class: 'muted' }, text);
export const detail = (...text) => h('div', { class: 'detail' }, text);
export const when = (time) => (time ? h('time', { datetime: time, title: moment(time) }, relative(time)) : muted('–'));

/** @param figures pairs of label and value */
export function stats(...figures) {
  return h('dl', { class: 'stats' }, figures.filter(Boolean).map(([label, value]) =>
    h('div', null, h('dt', null, label), h('dd', null, typeof value === 'number' ? number(value) : value))));
}

/** Says why there is nothing to see, and what to do next. */
export function empty(title, advice, ...more) {
  return h('div', { class: 'empty' }, h('h3', null, title), h('p', null, advice), more);
}

/**
 * @param layout one [title, cell(row), class?] for each column
 * @param key tells rows apart when the table changes
 */
export function table(layout, rows, key) {
  return h('table', null,
    h('thead', null, h('tr', null, layout.map(([title, , kind]) =>
      h('th', { scope: 'col', class: kind, 'aria-label': !title && 'Actions' }, title)))),
    h('tbody', null, rows.map((row) => h('tr', { 'data-key': key(row) }, layout.map(([title, cell, kind]) =>
      h('td', { class: kind, 'data-title': title }, cell(row)))))));
}

export function disclosure(summary, ...content) {
  return h('details', null, h('summary', null, summary), content);
}
