tag: {name: Counts, description: Anyone may read the counts of a public site.}
paths:
  /v1/counts:
    get:
      summary: The counts of a page or a site
      description: Give one of `url`, `key` and `site`. A URL that was never seen gives zeros.
      security: &public [{}, {key: [read]}]
      parameters:
        - &url {name: url, in: query, schema: {type: string}}
        - {name: key, in: query, schema: {type: string}, description: A page's short key.}
        - &site {name: site, in: query, schema: {type: string}, description: A host.}
      responses:
        200:
          description: The counts as they stand.
          content:
            application/json:
              schema: {oneOf: [&count {$ref: '#/components/schemas/Count'}, &siteCount {$ref: '#/components/schemas/SiteCount'}]}
    delete:
      summary: Delete the counts of a page or a site
      description: Give either `url` or `site`.
      security: [{key: [admin]}]
      parameters: [*url, *site]
      responses: {202: {description: The visits accepted before this will be taken away.}, 404: {description: None was counted.}}
  /v1/counts/many:
    get:
      summary: The counts of several pages
      security: *public
      parameters: [{name: url, in: query, required: true, schema: &urls {type: array, items: {type: string}, maxItems: 1000}}]
      responses: &many
        200:
          description: In the order asked.
          content: {application/json: {schema: {type: object, properties: {counts: {type: array, items: *count}}}}}
    post:
      summary: The counts of up to 1,000 pages
      security: *public
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [urls], properties: {urls: *urls}}}}
      responses: *many
    options:
      summary: A browser's preflight
      security: []
      responses:
        200: {description: Any origin may post without a key.}
  /v1/counts/sites:
    get:
      summary: List the sites that have visits
      security: [{key: [read]}]
      responses:
        200:
          description: The sites.
          content: {application/json: {schema: {type: object, properties: {sites: {type: array, items: *siteCount}}}}}
  /v1/counts/history:
    get:
      summary: Visits over time
      description: Give either `url` or `site`. Dates are inclusive, in the configured time zone.
      security: *public
      parameters:
        - *url
        - *site
        - &from {name: from, in: query, schema: {type: string, format: date}}
        - &to {name: to, in: query, schema: {type: string, format: date}}
        - {name: by, in: query, schema: {enum: [hour, day, month], default: day}}
        - &format {name: format, in: query, schema: {enum: [json, csv], default: json}}
      responses:
        200:
          description: One point for each period, also the empty ones.
          content:
            application/json:
              schema:
                type: object
                properties:
                  points:
                    type: array
                    items:
                      type: object
                      properties:
                        start: {type: string}
                        visits: {type: integer}
                        visitors: {type: integer, description: An estimate.}
                        bots: {type: integer}
                  expired: {type: array, items: {type: string}, description: Days whose hours are no longer kept.}
            text/csv: {}
  /v1/counts/top:
    get:
      summary: The most visited pages
      security: *public
      parameters:
        - *site
        - {name: prefix, in: query, schema: {type: string}, description: Only paths that start with this.}
        - *from
        - *to
        - &limit {name: limit, in: query, schema: {type: integer, default: 10}}
        - *format
      responses:
        200:
          description: The busiest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  pages:
                    type: array
                    items: {type: object, properties: {key: {type: string}, url: {type: string}, visits: {type: integer}}}
            text/csv: {}
  /v1/counts/referrers:
    get:
      summary: The sites that visitors came from
      security: *public
      parameters: [{name: site, in: query, required: true, schema: {type: string}}, *from, *to, *limit, *format]
      responses:
        200:
          description: The busiest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  referrers: {type: array, items: {type: object, properties: {host: {type: string}, visits: {type: integer}}}}
            text/csv: {}
  /v1/counts/badge.svg:
    get: &badge
      summary: A badge that shows a page's counts, and counts nothing
      security: *public
      parameters:
        - {name: url, in: query, required: true, schema: {type: string}}
        - {name: label, in: query, schema: {type: string, default: visits}}
      responses: {200: {description: The badge., content: {image/svg+xml: {}}}}
    head: *badge
schemas:
  Count:
    type: object
    required: [url]
    properties:
      key: {$ref: '#/components/schemas/TextOrNull', description: Null until the page's first visit is stored.}
      url: {type: string, description: In its normal form.}
      today: {type: integer}
      total: {type: integer}
      visitorsToday: {type: integer}
      botsToday: {type: integer}
      bots: {type: integer}
  SiteCount:
    type: object
    required: [site]
    properties:
      site: {type: string}
      today: {type: integer}
      total: {type: integer}
      visitorsToday: {type: integer}
      botsToday: {type: integer}
      bots: {type: integer}
