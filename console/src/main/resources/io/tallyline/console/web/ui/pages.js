// Listings that the API gives page by page.

import { h } from '../core/dom.js';
import { refreshAll } from '../core/live.js';
import { withQuery } from '../core/route.js';

/**
 * Links to the first and the next page. The listing must read its cursor from `query` each time that it loads.
 * @param name the cursor's name in the query
 * @param subject tells apart several pagers of one listing
 */
export function pager(address, query, next, name = 'cursor', subject = '') {
  function link(text, cursor) {
    const href = withQuery(address, { ...query, [name]: cursor });
    // Following the link would draw the whole page anew, and the reader would lose their place in it.
    function onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      query[name] = cursor;
      history.pushState(null, '', withQuery(address, query));
      event.currentTarget.closest('.card').scrollIntoView();
      refreshAll();
    }
    return h('a', { class: 'button', href, 'data-key': text, onclick }, text, subject && ` of ${subject}`);
  }
  return Boolean(query[name] || next) && h('div', { class: 'actions pager', 'data-key': name },
    query[name] ? link('First page') : null, next ? link('Next page', next) : null);
}

/** An empty page after the first does not mean that there is nothing at all. */
export function pastTheEnd(cursor) {
  return Boolean(cursor) && h('p', { class: 'muted' }, 'There are no more. The earlier pages have the rest.');
}
