tag: {name: Campaigns, description: One push message to many users.}
paths:
  /v1/campaigns:
    get:
      summary: List campaigns
      security: &read [{key: [push]}, {key: [read]}]
      parameters:
        - {name: status, in: query, schema: &status {enum: [collecting, scheduled, sending, paused, done, cancelled]}}
        - {$ref: '#/components/parameters/Cursor'}
        - {$ref: '#/components/parameters/Limit'}
      responses:
        200:
          description: The newest first.
          content:
            application/json:
              schema:
                type: object
                properties:
                  campaigns: {type: array, items: &campaign {$ref: '#/components/schemas/Campaign'}}
                  next: {$ref: '#/components/schemas/Next'}
  /v1/campaigns/{id}:
    put:
      summary: Create or change a campaign
      security: &push [{key: [push]}]
      parameters: [&id {name: id, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, body]
              properties: &plan
                title: {type: string}
                body: {type: string}
                data: {type: object}
                provider: {type: string, description: '`log` is a dry run that reaches nobody.'}
                sendAt: &time {$ref: '#/components/schemas/Time'}
                expiresAt: *time
                ratePerSecond: {type: integer}
            example: {title: Night Drive is out, body: Listen now.}
      responses:
        200: {description: Changed., content: &one {application/json: {schema: *campaign}}}
        201: {description: Created.}
        409: &conflict {description: The campaign's status does not allow this.}
    get:
      summary: A campaign and its progress
      security: *read
      parameters: [*id]
      responses: {200: {description: The campaign., content: *one}, 404: &unknown {description: There is no such campaign.}}
    delete:
      summary: Delete a campaign that has ended, with its audience and results
      security: *push
      parameters: [*id]
      responses: {204: {description: Deleted.}, 404: *unknown, 409: *conflict}
  /v1/campaigns/{id}/audience:
    post:
      summary: Add users
      description: Repeats are removed. A CSV may have up to 1 GiB.
      <<: &change
        security: *push
        parameters:
          - *id
          - {name: column, in: query, schema: {type: string}, description: The heading above the ids in a CSV of several columns.}
          - {name: header, in: query, schema: {type: boolean, default: true}, description: Whether a CSV may start with headings.}
        requestBody:
          required: true
          content:
            application/json:
              schema: {type: object, required: [userIds], properties: {userIds: {type: array, items: &user {type: [string, integer]}}}}
            text/csv: {}
        responses: &taken
          202:
            description: Accepted.
            content:
              application/json:
                schema:
                  type: object
                  properties:
                    accepted: {type: integer, description: 'Ids in the request, repeats included.'}
                    rowsWithoutId: {type: integer}
                    audience: {type: integer}
          409: *conflict
    get:
      summary: How many of the audience can be reached
      description: This reads the whole audience, so do not poll it.
      security: *read
      parameters: [*id]
      responses:
        200:
          description: In users.
          content:
            application/json:
              schema:
                type: object
                properties: {size: {type: integer}, reachable: {type: integer}, optedOut: {type: integer}, noDevice: {type: integer}}
  /v1/campaigns/{id}/audience/remove:
    post: {summary: Remove users, <<: *change}
  /v1/campaigns/{id}/audience/{userId}:
    get:
      summary: Whether a user is in the audience
      security: *read
      parameters: &member [*id, {name: userId, in: path, required: true, schema: {type: string}}]
      responses:
        200:
          description: The answer.
          content: {application/json: {schema: {type: object, properties: {userId: {type: string}, member: {type: boolean}}}}}
    delete: {summary: Remove one user, security: *push, parameters: *member, responses: *taken}
  /v1/campaigns/{id}/test:
    post:
      summary: Try the message on one user
      description: One attempt, outside the campaign's figures.
      security: *push
      parameters: [*id]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [userId], properties: {userId: *user}}}}
      responses: &result
        200: {description: What became of the user., content: {application/json: {schema: {$ref: '#/components/schemas/UserResult'}}}}
  /v1/campaigns/{id}/send:
    post:
      summary: Seal the audience and send, at once or at its time
      <<: &steer
        security: *push
        parameters: [*id]
        responses: {202: {description: Accepted., content: *one}, 409: *conflict}
  /v1/campaigns/{id}/pause:
    post: {summary: Pause sending, <<: *steer}
  /v1/campaigns/{id}/resume:
    post: {summary: Go on sending, <<: *steer}
  /v1/campaigns/{id}/cancel:
    post: {summary: Skip the users who have not been reached, <<: *steer}
  /v1/campaigns/{id}/retry:
    post: {summary: Send again to the users who failed, <<: *steer}
  /v1/campaigns/{id}/users/{userId}:
    get: {summary: What became of one user, security: *read, parameters: *member, responses: *result}
  /v1/campaigns/{id}/results:
    get:
      summary: What became of every user
      security: *read
      parameters: [*id, {name: outcome, in: query, schema: &outcome {enum: [pending, sent, failed, skipped]}}]
      responses: {200: {description: 'The columns are `userId`, `outcome` and `reason`.', content: {text/csv: {}}}}
schemas:
  Campaign:
    type: object
    properties:
      id: {type: string}
      status: *status
      reason: {type: string, description: Why it paused or ended by itself.}
      audience: {type: integer, description: The sum of the next four.}
      sent: {type: integer}
      failed: {type: integer}
      skipped: {type: integer}
      pending: {type: integer}
      <<: *plan
      createdAt: *time
  UserResult:
    type: object
    properties:
      userId: {type: string}
      outcome: *outcome
      reason: {type: string}
      devices:
        type: array
        items: {type: object, properties: {id: {type: string}, outcome: *outcome, attempts: {type: integer}, reason: {type: string}}}
