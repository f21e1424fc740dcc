tag: {name: Monitors, description: 'Scheduled jobs, and the Healthchecks ping protocol.'}
paths:
  /v1/monitors:
    get:
      summary: List monitors
      security: &read [{key: [read]}]
      responses:
        200:
          description: The monitors.
          content:
            application/json:
              schema: {type: object, properties: {monitors: {type: array, items: {$ref: '#/components/schemas/Monitor'}}}}
  /v1/monitors/{type}/runs:
    get:
      summary: A monitor's recent runs
      security: *read
      parameters: [&type {name: type, in: path, required: true, schema: {type: string}}, {$ref: '#/components/parameters/Limit'}]
      responses:
        200:
          description: The newest first.
          content:
            application/json:
              schema: {type: object, properties: {runs: {type: array, items: {$ref: '#/components/schemas/Run'}}}}
  /v1/monitors/{type}:
    delete:
      summary: Delete a monitor that a ping made
      security: [{key: [admin]}]
      parameters: [*type]
      responses:
        202: {description: Accepted.}
        404: {description: There is no such monitor.}
        409: {description: It is in the settings file.}
  /ping/{key}/{type}:
    post: &byKey
      summary: Report a run that succeeded
      description: The end of the body, if there is one, is kept as the run's output.
      security: []
      parameters:
        - &key {name: key, in: path, required: true, schema: {type: string}, description: 'A key with the scope `ping`, or `-` for the one in the `Authorization` header.'}
        - *type
        - &rid {name: rid, in: query, schema: {type: string}, description: Pairs a start with its end when runs overlap.}
        - &create {name: create, in: query, schema: {type: boolean}, description: Makes a monitor if there is none.}
        - &duration {name: duration, in: query, schema: {type: string}, description: How long the run took.}
      responses: &pinged {200: {description: The ping is on disk.}, 201: {description: 'Likewise, and a monitor is made.'}}
    get: *byKey
    put: *byKey
    head: *byKey
  /ping/{key}/{type}/{signal}:
    post: &signalByKey
      summary: Report a start, a failure, a log line or an exit code
      security: []
      parameters:
        - *key
        - *type
        - name: signal
          in: path
          required: true
          schema: {type: string}
          description: '`start`, `fail`, `log`, or an exit code from 0 to 255.'
        - *rid
        - *create
        - *duration
      responses: *pinged
    get: *signalByKey
    put: *signalByKey
    head: *signalByKey
  /ping/{uuid}:
    post: &byUuid
      summary: Report a run by its monitor's uuid
      description: A signal may follow here too, as in `/ping/UUID/start`.
      security: []
      parameters: [{name: uuid, in: path, required: true, schema: {type: string, format: uuid}}, *rid, *create, *duration]
      responses: *pinged
    get: *byUuid
    put: *byUuid
    head: *byUuid
schemas:
  Monitor:
    type: object
    properties:
      type: {type: string}
      state: {enum: [new, ok, running, late, failing]}
      schedule: &text {$ref: '#/components/schemas/TextOrNull'}
      every: *text
      timezone: {type: string}
      grace: {type: string}
      maxRuntime: {type: string}
      severity: {$ref: '#/components/schemas/Severity'}
      createdByPing: {type: boolean}
      pingedAt: &time {$ref: '#/components/schemas/TimeOrNull'}
      runningSince: *time
      dueAt: *time
      alertAt: {$ref: '#/components/schemas/TimeOrNull', description: When the run that is due counts as missed.}
  Run:
    type: object
    properties:
      at: {$ref: '#/components/schemas/Time'}
      result: {enum: [succeeded, failed, missed, hung, unobserved, logged]}
      exitCode: {type: [integer, 'null']}
      duration: *text
      output: *text
