openapi: 3.1.0
info:
  description: An independent implementation of the Bubbl Platform API to test against. It is not Bubbl's own service. `/platform/v1` takes an API token, and `/control/v1`, which sets up workspaces, clocks and faults, takes the admin token. `/api/v1` is what the mobile SDKs call, and takes a device's signature.
  license:
    identifier: MIT
    name: MIT
  title: bubbl-server
  version: 0.1.0
servers:
- url: /
tags:
- description: Where and when notifications are shown. A campaign starts paused.
  name: Campaigns
- description: What a campaign shows, and what triggers it.
  name: Notifications
- description: Circles and polygons, one at a time or by import and export.
  name: Locations
- description: The workspace that a token belongs to, with its limits and usage.
  name: Workspace
- description: What Bubbl's mobile SDKs call.
  name: Device API
- description: 'For tests: workspaces, their data and their tokens.'
  name: 'Control: workspaces'
- description: 'For tests: moving time, and making requests fail.'
  name: 'Control: clock and faults'
- description: 'For tests: what a client sent, and whether it retried safely.'
  name: 'Control: request log'
- description: 'For tests: the phones of a workspace.'
  name: 'Control: devices'
paths:
  /api/v1/config:
    get:
      description: 'From Bubbl''s iOS SDK: the path and the wire format.'
      operationId: getDeviceConfig
      parameters:
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceConfigResponse'
          description: OK
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '304':
          description: Not Modified
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Get the SDK's settings
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/device:
    delete:
      description: |-
        Its events, answers, stored responses and log entries go with it. A second time it is a 404.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: eraseDevice
      parameters: []
      responses:
        '204':
          description: No Content
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Erase the device
      tags:
      - Device API
      x-source: bubbl-sdk
    put:
      description: 'From Bubbl''s iOS SDK: the path and the wire format.'
      operationId: describeDevice
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeviceAttributes'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Change the attributes that are sent
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/device/segments:
    put:
      description: 'From Bubbl''s iOS SDK: the path and the wire format.'
      operationId: setDeviceSegments
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SegmentsInput'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Replace the device's segments
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/events:
    post:
      description: |-
        One bad event never fails the batch: it is `rejected`, with its errors.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: reportEvents
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EventBatch'
        required: true
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventResultsResponse'
          description: Accepted
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Report a batch of events
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/geofence-events:
    post:
      description: |-
        Answers with what to show. The request log's `decisions` say why anything else was not.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: reportGeofenceEvent
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GeofenceEventInput'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeofenceOutcomeResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Report entering or leaving a geofence
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/geofences:
    get:
      description: |-
        The 100 nearest within 50 km that active campaigns have for this device, with or without its consent.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: listGeofences
      parameters:
      - description: In degrees.
        in: query
        name: latitude
        required: true
        schema:
          maximum: 90
          minimum: -90
          type: number
      - description: In degrees.
        in: query
        name: longitude
        required: true
        schema:
          maximum: 180
          minimum: -180
          type: number
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeofenceList'
          description: OK
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '304':
          description: Not Modified
          headers:
            ETag:
              $ref: '#/components/headers/ETag'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: List the geofences to watch
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/installs:
    post:
      description: |-
        The same `install_id` is the same device, and gets a new credential that revokes the old.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: install
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InstallInput'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstallationResponse'
          description: Created
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security: []
      summary: Register a device, and get its credential
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/notifications/pull:
    post:
      description: |-
        Each is handed to a device once only.

        From Bubbl's iOS SDK: the path and the wire format.
      operationId: pullNotifications
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PulledNotifications'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Take the pushes that are due
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/notifications/{notification_id}:
    get:
      description: 'From Bubbl''s iOS SDK: the path and the wire format.'
      operationId: getDeviceNotification
      parameters:
      - in: path
        name: notification_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceNotificationResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Get a notification of an active campaign
      tags:
      - Device API
      x-source: bubbl-sdk
  /api/v1/test-device:
    post:
      description: 'From Bubbl''s iOS SDK: the path and the wire format.'
      operationId: redeemTestDeviceCode
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestDeviceInput'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RedeemedCodeResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - deviceKeyId: []
        deviceSignature: []
        deviceTimestamp: []
      summary: Approve the device with a code
      tags:
      - Device API
      x-source: bubbl-sdk
  /control/v1/workspaces:
    get:
      operationId: listWorkspaces
      parameters:
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List workspaces
      tags:
      - 'Control: workspaces'
    post:
      operationId: createWorkspace
      parameters: []
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WorkspaceInput'
        required: false
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedWorkspaceResponse'
          description: Created
          headers:
            Location:
              $ref: '#/components/headers/Location'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Create a workspace and its first token
      tags:
      - 'Control: workspaces'
  /control/v1/workspaces/{workspace_id}:
    delete:
      operationId: deleteWorkspace
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Delete a workspace and all that it holds
      tags:
      - 'Control: workspaces'
    get:
      operationId: getWorkspace
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Get a workspace
      tags:
      - 'Control: workspaces'
    patch:
      description: Of the limits, only those named change. A changed rate limit starts full.
      operationId: updateWorkspace
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WorkspacePatch'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Change a workspace's settings
      tags:
      - 'Control: workspaces'
  /control/v1/workspaces/{workspace_id}/audit:
    get:
      operationId: getAudit
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: The codes to leave out, with commas between them.
        in: query
        name: ignore
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Say whether the client retried safely
      tags:
      - 'Control: request log'
  /control/v1/workspaces/{workspace_id}/clock:
    get:
      operationId: getClock
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClockResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Read a workspace's clock
      tags:
      - 'Control: clock and faults'
    post:
      description: It keeps ticking. A move of a minute or more refills the rate limits.
      operationId: moveClock
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClockMove'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClockResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Move a workspace's clock forward
      tags:
      - 'Control: clock and faults'
  /control/v1/workspaces/{workspace_id}/devices:
    get:
      operationId: listDevices
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: Only those whose code, install id or correlation id has this in it, in either case.
        in: query
        name: search
        schema:
          type: string
      - description: Only those with this status.
        in: query
        name: status
        schema:
          $ref: '#/components/schemas/ApprovalStatus'
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List devices
      tags:
      - 'Control: devices'
    post:
      operationId: createDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PhoneInput'
        required: false
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InstalledPhoneResponse'
          description: Created
          headers:
            Location:
              $ref: '#/components/headers/Location'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Install a phone
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}:
    delete:
      operationId: deleteDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Erase a device, with all that it reported
      tags:
      - 'Control: devices'
    get:
      operationId: getDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Get a device
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}/approve:
    post:
      operationId: approveDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Approve a pending device
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}/events:
    post:
      description: 'One bad event never fails the batch: it is `rejected`, with its errors.'
      operationId: reportDeviceEvents
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PhoneEventBatch'
        required: true
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventResultsResponse'
          description: Accepted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Report events as a phone would
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}/move:
    post:
      description: It is put down at the position, or at the start of the path, and then follows the path. A move may cross 10,000 edges and show 1,000 notifications.
      operationId: moveDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveInput'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveOutcomeResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Move a phone, and get what it is shown
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}/pushes:
    post:
      description: Each is handed over once only. `apns` is ready for `xcrun simctl push`.
      operationId: takeDevicePushes
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DuePushes'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Take the pushes that are due to a phone
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/devices/{device_id}/unapprove:
    post:
      operationId: unapproveDevice
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: device_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeviceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Take a device's approval back
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/events:
    get:
      operationId: listEvents
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: Only those of this device.
        in: query
        name: device_id
        schema:
          format: uuid
          type: string
      - description: Only those of this type, which may also be `geofence.enter` or `geofence.exit`.
        in: query
        name: type
        schema:
          type: string
      - description: Only `custom` events with exactly this name.
        in: query
        name: name
        schema:
          type: string
      - description: Only those about this notification.
        in: query
        name: notification_id
        schema:
          format: uuid
          type: string
      - description: '`desc` for the newest first.'
        in: query
        name: order
        schema:
          $ref: '#/components/schemas/LogOrder'
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      - description: If nothing matches, how long to wait for something to. The list is then empty. Default 0.
        in: query
        name: wait_seconds
        schema:
          maximum: 120
          minimum: 0
          type: number
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportedEventList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List what phones reported
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/faults:
    delete:
      operationId: disarmFaults
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Remove all faults
      tags:
      - 'Control: clock and faults'
    get:
      operationId: listFaults
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FaultList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List the faults that are still armed
      tags:
      - 'Control: clock and faults'
    post:
      description: A request takes at most one fault, the oldest, once it has passed the token, rate and scope checks.
      operationId: armFault
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FaultInput'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FaultResponse'
          description: Created
          headers:
            Location:
              $ref: '#/components/headers/Location'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Make the next matching requests fail
      tags:
      - 'Control: clock and faults'
  /control/v1/workspaces/{workspace_id}/faults/{fault_id}:
    delete:
      operationId: disarmFault
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: fault_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Remove a fault
      tags:
      - 'Control: clock and faults'
  /control/v1/workspaces/{workspace_id}/requests:
    delete:
      operationId: clearRequests
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Clear the request log
      tags:
      - 'Control: request log'
    get:
      operationId: listRequests
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: Only the request with this `X-Request-Id`.
        in: query
        name: id
        schema:
          format: uuid
          type: string
      - description: Only those with this method.
        in: query
        name: method
        schema:
          type: string
      - description: Only those with this whole path, in which `*` stands for any text within one segment.
        in: query
        name: path
        schema:
          type: string
      - description: Only those with this status, with one of a class such as `4xx`, or that were `dropped`.
        in: query
        name: status
        schema:
          pattern: ^([1-5]([0-9][0-9]|xx)|dropped)$
          type: string
      - description: Only those with this key.
        in: query
        name: idempotency_key
        schema:
          type: string
      - description: Only those of this device.
        in: query
        name: device_id
        schema:
          format: uuid
          type: string
      - description: Only those that arrived at or after this time on the workspace's clock.
        in: query
        name: since
        schema:
          format: date-time
          type: string
      - description: Only those that arrived at or before this time.
        in: query
        name: until
        schema:
          format: date-time
          type: string
      - description: '`desc` for the newest first.'
        in: query
        name: order
        schema:
          $ref: '#/components/schemas/LogOrder'
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      - description: If nothing matches, how long to wait for something to. The list is then empty. Default 0.
        in: query
        name: wait_seconds
        schema:
          maximum: 120
          minimum: 0
          type: number
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogEntryList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List the last 10,000 Platform and device requests
      tags:
      - 'Control: request log'
  /control/v1/workspaces/{workspace_id}/requests/har:
    get:
      operationId: exportRequests
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: Only the request with this `X-Request-Id`.
        in: query
        name: id
        schema:
          format: uuid
          type: string
      - description: Only those with this method.
        in: query
        name: method
        schema:
          type: string
      - description: Only those with this whole path, in which `*` stands for any text within one segment.
        in: query
        name: path
        schema:
          type: string
      - description: Only those with this status, with one of a class such as `4xx`, or that were `dropped`.
        in: query
        name: status
        schema:
          pattern: ^([1-5]([0-9][0-9]|xx)|dropped)$
          type: string
      - description: Only those with this key.
        in: query
        name: idempotency_key
        schema:
          type: string
      - description: Only those of this device.
        in: query
        name: device_id
        schema:
          format: uuid
          type: string
      - description: Only those that arrived at or after this time on the workspace's clock.
        in: query
        name: since
        schema:
          format: date-time
          type: string
      - description: Only those that arrived at or before this time.
        in: query
        name: until
        schema:
          format: date-time
          type: string
      - description: '`desc` for the newest first.'
        in: query
        name: order
        schema:
          $ref: '#/components/schemas/LogOrder'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Har'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Export the request log as a HAR file
      tags:
      - 'Control: request log'
  /control/v1/workspaces/{workspace_id}/reset:
    post:
      description: Removes the data, idempotency records, faults and log, refills the rate limits and puts the clock back to where it began. Settings, tokens and the SDK key stay.
      operationId: resetWorkspace
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResetInput'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkspaceResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Empty a workspace, or put another's data in it
      tags:
      - 'Control: workspaces'
  /control/v1/workspaces/{workspace_id}/snapshot:
    get:
      description: It is of one moment, in order of id, with an item on each line.
      operationId: getSnapshot
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Snapshot'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Get a workspace's data as one file
      tags:
      - 'Control: workspaces'
    put:
      description: All or nothing. Devices, idempotency records, faults and the log stay.
      operationId: loadSnapshot
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Snapshot'
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SnapshotReportResponse'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Replace a workspace's data with a file's
      tags:
      - 'Control: workspaces'
  /control/v1/workspaces/{workspace_id}/test-device-codes:
    post:
      description: It works for one device, within a day.
      operationId: createTestDeviceCode
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestDeviceCodeResponse'
          description: Created
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Make a code with which a device approves itself
      tags:
      - 'Control: devices'
  /control/v1/workspaces/{workspace_id}/tokens:
    get:
      operationId: listTokens
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenList'
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: List API tokens
      tags:
      - 'Control: workspaces'
    post:
      operationId: createToken
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenInput'
        required: false
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedTokenResponse'
          description: Created
          headers:
            Location:
              $ref: '#/components/headers/Location'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Create an API token
      tags:
      - 'Control: workspaces'
  /control/v1/workspaces/{workspace_id}/tokens/{token_id}:
    delete:
      operationId: revokeToken
      parameters:
      - in: path
        name: workspace_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: token_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '204':
          description: No Content
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
      security:
      - adminToken: []
      summary: Revoke an API token
      tags:
      - 'Control: workspaces'
  /platform/v1/campaigns:
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: listCampaigns
      parameters:
      - description: Only those with this status.
        in: query
        name: status
        schema:
          $ref: '#/components/schemas/CampaignStatus'
      - description: Only those of this type.
        in: query
        name: type
        schema:
          $ref: '#/components/schemas/CampaignType'
      - description: The whole name, compared as for uniqueness.
        in: query
        name: name
        schema:
          type: string
      - description: Part of the name, in any case.
        in: query
        name: search
        schema:
          type: string
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignList'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:read
      summary: List campaigns
      tags:
      - Campaigns
      x-source: designed-here
    post:
      description: Designed here. Bubbl's documentation mentions such an operation, but its path and fields may differ.
      operationId: createCampaign
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignInput'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignResponse'
          description: Created
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            Location:
              $ref: '#/components/headers/Location'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Create a campaign, paused
      tags:
      - Campaigns
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}:
    delete:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: deleteCampaign
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Delete a campaign and its notifications
      tags:
      - Campaigns
      x-source: designed-here
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: getCampaign
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:read
      summary: Get a campaign
      tags:
      - Campaigns
      x-source: designed-here
    patch:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: updateCampaign
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignPatch'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Change a campaign
      tags:
      - Campaigns
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}/notifications:
    get:
      description: Designed here. Bubbl's documentation mentions such an operation, but its path and fields may differ.
      operationId: listNotifications
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationList'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:read
      summary: List a campaign's notifications
      tags:
      - Notifications
      x-source: designed-here
    post:
      description: |-
        Nothing about a notification is unique, so a retry without a key adds a second one.

        Designed here. Bubbl's documentation mentions such an operation, but its path and fields may differ.
      operationId: createNotification
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NotificationInput'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationResponse'
          description: Created
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            Location:
              $ref: '#/components/headers/Location'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Add a notification to a campaign
      tags:
      - Notifications
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}/notifications/{notification_id}:
    delete:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: deleteNotification
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: notification_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Delete a notification
      tags:
      - Notifications
      x-source: designed-here
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: getNotification
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: notification_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:read
      summary: Get a notification
      tags:
      - Notifications
      x-source: designed-here
    patch:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: updateNotification
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - in: path
        name: notification_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NotificationPatch'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Change a notification
      tags:
      - Notifications
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}/pause:
    post:
      description: |-
        Changes nothing if the campaign is paused.

        Designed here. Bubbl's documentation mentions such an operation, but its path and fields may differ.
      operationId: pauseCampaign
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Pause a campaign
      tags:
      - Campaigns
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}/publish:
    post:
      description: |-
        Changes nothing if the campaign is not paused.

        Designed here. Bubbl's documentation mentions such an operation, but its path and fields may differ.
      operationId: publishCampaign
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:write
      summary: Publish a campaign
      tags:
      - Campaigns
      x-source: designed-here
  /platform/v1/campaigns/{campaign_id}/stats:
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: getCampaignStats
      parameters:
      - in: path
        name: campaign_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignStatsResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - campaigns:read
      summary: Count what devices were shown, did and answered
      tags:
      - Campaigns
      x-source: designed-here
  /platform/v1/locations:
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: listLocations
      parameters:
      - description: Only the one with this external id.
        in: query
        name: external_id
        schema:
          type: string
      - description: Only those with this tag.
        in: query
        name: tag
        schema:
          type: string
      - description: Only those that this campaign covers.
        in: query
        name: campaign_id
        schema:
          format: uuid
          type: string
      - description: Part of the name, in any case.
        in: query
        name: search
        schema:
          type: string
      - description: '`west,south,east,north`: only those whose bounds meet it. West above east crosses the 180th meridian.'
        in: query
        name: bbox
        schema:
          type: string
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - description: The `meta.next_cursor` of the page before.
        in: query
        name: cursor
        schema:
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LocationList'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:read
      summary: List locations
      tags:
      - Locations
      x-source: designed-here
    post:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: createLocation
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LocationInput'
        required: true
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LocationResponse'
          description: Created
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            Location:
              $ref: '#/components/headers/Location'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:write
      summary: Create a location
      tags:
      - Locations
      x-source: designed-here
  /platform/v1/locations/export:
    get:
      description: |-
        Importing the file again leaves every location that has an `external_id` unchanged.

        Designed here. Bubbl's API may differ, or may not have it.
      operationId: exportLocations
      parameters:
      - description: Only the one with this external id.
        in: query
        name: external_id
        schema:
          type: string
      - description: Only those with this tag.
        in: query
        name: tag
        schema:
          type: string
      - description: Only those that this campaign covers.
        in: query
        name: campaign_id
        schema:
          format: uuid
          type: string
      - description: Part of the name, in any case.
        in: query
        name: search
        schema:
          type: string
      - description: '`west,south,east,north`: only those whose bounds meet it. West above east crosses the 180th meridian.'
        in: query
        name: bbox
        schema:
          type: string
      responses:
        '200':
          content:
            application/geo+json:
              schema:
                $ref: '#/components/schemas/FeatureCollection'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:read
      summary: Export locations as a GeoJSON FeatureCollection
      tags:
      - Locations
      x-source: designed-here
  /platform/v1/locations/import:
    post:
      description: |-
        All or nothing. A feature with `properties.external_id` updates the location that has that id; one without is created each time. At most 64 MiB and 100,000 locations.

        From Bubbl's documentation: the path, the request's body and the idempotency rules. The options and the answer's body were designed here.
      operationId: importLocations
      parameters:
      - description: '`true` gives the same answer, refusals and quotas included, and changes nothing.'
        in: query
        name: dry_run
        schema:
          type: boolean
      - description: '`skip` imports the good features and lists the rest in `errors`. The default is `refuse`.'
        in: query
        name: on_error
        schema:
          type: string
      - description: The property or column that holds the external id. `$id` is the Feature's own `id`.
        in: query
        name: id_field
        schema:
          type: string
      - description: The property or column that holds the name.
        in: query
        name: name_field
        schema:
          type: string
      - description: The property or column that holds the radius, in metres unless its name has a unit.
        in: query
        name: radius_field
        schema:
          type: string
      - description: The column of a table that holds the latitude.
        in: query
        name: lat_field
        schema:
          type: string
      - description: The column of a table that holds the longitude.
        in: query
        name: lng_field
        schema:
          type: string
      - description: The radius in metres for new Points that have none.
        in: query
        name: default_radius
        schema:
          maximum: 100000
          minimum: 10
          type: integer
      - description: Comma-separated tags to add to every location in the file.
        in: query
        name: tags
        schema:
          type: string
      - description: '`true` deletes the locations that have all of `tags` and an external id not in the file.'
        in: query
        name: delete_missing
        schema:
          type: boolean
      - description: The most that `delete_missing` may delete. The default is ten, or a fifth of the locations that it covers if that is more.
        in: query
        name: max_deleted
        schema:
          maximum: 1000000000
          minimum: 0
          type: integer
      - description: The column of a table that holds both coordinates, as `53.48, -2.24` or as WKT.
        in: query
        name: lat_lng_field
        schema:
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FeatureCollection'
        description: It may also be one Feature a line or one geometry, be sent as `application/geo+json`, or be a table that is sent as `text/csv`.
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReportResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:write
      summary: Import locations from GeoJSON
      tags:
      - Locations
      x-source: bubbl-docs
  /platform/v1/locations/import/table:
    post:
      description: |-
        The same import, for generated clients, which can send only one type of body to an operation.

        Designed here. Bubbl's API may differ, or may not have it.
      operationId: importLocationTable
      parameters:
      - description: '`true` gives the same answer, refusals and quotas included, and changes nothing.'
        in: query
        name: dry_run
        schema:
          type: boolean
      - description: '`skip` imports the good features and lists the rest in `errors`. The default is `refuse`.'
        in: query
        name: on_error
        schema:
          type: string
      - description: The property or column that holds the external id. `$id` is the Feature's own `id`.
        in: query
        name: id_field
        schema:
          type: string
      - description: The property or column that holds the name.
        in: query
        name: name_field
        schema:
          type: string
      - description: The property or column that holds the radius, in metres unless its name has a unit.
        in: query
        name: radius_field
        schema:
          type: string
      - description: The column of a table that holds the latitude.
        in: query
        name: lat_field
        schema:
          type: string
      - description: The column of a table that holds the longitude.
        in: query
        name: lng_field
        schema:
          type: string
      - description: The radius in metres for new Points that have none.
        in: query
        name: default_radius
        schema:
          maximum: 100000
          minimum: 10
          type: integer
      - description: Comma-separated tags to add to every location in the file.
        in: query
        name: tags
        schema:
          type: string
      - description: '`true` deletes the locations that have all of `tags` and an external id not in the file.'
        in: query
        name: delete_missing
        schema:
          type: boolean
      - description: The most that `delete_missing` may delete. The default is ten, or a fifth of the locations that it covers if that is more.
        in: query
        name: max_deleted
        schema:
          maximum: 1000000000
          minimum: 0
          type: integer
      - description: The column of a table that holds both coordinates, as `53.48, -2.24` or as WKT.
        in: query
        name: lat_lng_field
        schema:
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          text/plain:
            example: |
              external_id,name,latitude,longitude
              store-001,Market Street,53.4808,-2.2446
            schema:
              type: string
        description: CSV, or cells that are separated by semicolons, tabs or pipes. It may be quoted as a JSON string.
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReportResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:write
      summary: Import locations from a table
      tags:
      - Locations
      x-source: designed-here
  /platform/v1/locations/nearby:
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: listNearbyLocations
      parameters:
      - description: In degrees.
        in: query
        name: latitude
        required: true
        schema:
          maximum: 90
          minimum: -90
          type: number
      - description: In degrees.
        in: query
        name: longitude
        required: true
        schema:
          maximum: 180
          minimum: -180
          type: number
      - description: To a location's edge. Default 1,000.
        in: query
        name: within_meters
        schema:
          maximum: 100000
          minimum: 0
          type: number
      - description: The most items to return. Default 50.
        in: query
        name: limit
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NearbyLocationList'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:read
      summary: List the locations near a point, nearest first
      tags:
      - Locations
      x-source: designed-here
  /platform/v1/locations/{location_id}:
    delete:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: deleteLocation
      parameters:
      - in: path
        name: location_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:write
      summary: Delete a location, and take it out of every campaign
      tags:
      - Locations
      x-source: designed-here
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: getLocation
      parameters:
      - in: path
        name: location_id
        required: true
        schema:
          format: uuid
          type: string
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LocationResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:read
      summary: Get a location
      tags:
      - Locations
      x-source: designed-here
    patch:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: updateLocation
      parameters:
      - in: path
        name: location_id
        required: true
        schema:
          format: uuid
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LocationPatch'
        required: false
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LocationResponse'
          description: OK
          headers:
            Idempotent-Replayed:
              $ref: '#/components/headers/Idempotent-Replayed'
            Idempotent-Request-Mismatch:
              $ref: '#/components/headers/Idempotent-Request-Mismatch'
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '409':
          $ref: '#/components/responses/Conflict'
        '410':
          $ref: '#/components/responses/Gone'
        '413':
          $ref: '#/components/responses/PayloadTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken:
        - locations:write
      summary: Change a location
      tags:
      - Locations
      x-source: designed-here
  /platform/v1/workspace:
    get:
      description: Designed here. Bubbl's API may differ, or may not have it.
      operationId: getCurrentWorkspace
      parameters: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CurrentWorkspaceResponse'
          description: OK
          headers:
            X-RateLimit-Limit:
              $ref: '#/components/headers/X-RateLimit-Limit'
            X-RateLimit-Remaining:
              $ref: '#/components/headers/X-RateLimit-Remaining'
            X-RateLimit-Reset:
              $ref: '#/components/headers/X-RateLimit-Reset'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/UnprocessableEntity'
        '429':
          $ref: '#/components/responses/TooManyRequests'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '502':
          $ref: '#/components/responses/BadGateway'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
      security:
      - apiToken: []
      summary: Get the token's workspace, with its limits and usage
      tags:
      - Workspace
      x-source: designed-here
components:
  headers:
    ETag:
      description: Stands for the whole body. Send it back as `If-None-Match`.
      required: true
      schema:
        type: string
    Idempotent-Replayed:
      description: '`true` on a replay. A first answer never has it.'
      schema:
        type: string
    Idempotent-Request-Mismatch:
      description: '`true` on a replay whose request differs from the first.'
      schema:
        type: string
    Location:
      description: The path of what was created.
      required: true
      schema:
        type: string
    Retry-After:
      description: The seconds to wait, at least 1.
      required: true
      schema:
        type: integer
    WWW-Authenticate:
      description: '`Bearer`, or `Bubbl-Signature` for a device.'
      schema:
        type: string
    X-RateLimit-Limit:
      description: The requests allowed a minute. Absent if there is no limit.
      schema:
        type: integer
    X-RateLimit-Remaining:
      description: The requests that may be sent now.
      schema:
        type: integer
    X-RateLimit-Reset:
      description: When the allowance is full again, in Unix seconds.
      schema:
        type: integer
    X-Request-Id:
      description: Names this request in the request log and the server's log.
      required: true
      schema:
        type: string
  parameters:
    IdempotencyKey:
      description: A new value, such as a UUID, for each change, and the same for its retries. A success is replayed for 24 hours.
      in: header
      name: Idempotency-Key
      schema:
        maxLength: 255
        minLength: 1
        type: string
    IfNoneMatch:
      description: The `ETag` of the last answer, to get a 304 if nothing has changed.
      in: header
      name: If-None-Match
      schema:
        type: string
  responses:
    BadGateway:
      content:
        application/json:
          example:
            code: server_error
            message: The fault error_after made this error. Retry with the same key.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'A fault that a test armed. Code: `server_error`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    BadRequest:
      content:
        application/json:
          example:
            code: bad_request
            message: 'The body is not valid JSON: EOF while parsing an object at line 1 column 1.'
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The body cannot be read, or the idempotency key is malformed. Code: `bad_request`, `invalid_idempotency_key`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    Conflict:
      content:
        application/json:
          example:
            code: request_in_progress
            message: The first request with this key is still running. Retry with the same key.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The first request with this key is still running after a wait of 10 seconds. Code: `request_in_progress`.'
      headers:
        Retry-After:
          $ref: '#/components/headers/Retry-After'
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    Forbidden:
      content:
        application/json:
          example:
            code: forbidden
            message: Use a token with the scope campaigns:write.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The token lacks the scope, a quota would be passed, or the workspace is protected. Code: `forbidden`, `limit_exceeded`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    GatewayTimeout:
      content:
        application/json:
          example:
            code: server_error
            message: The fault error_after made this error. Retry with the same key.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'A fault that a test armed. Code: `server_error`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    Gone:
      content:
        application/json:
          example:
            code: workspace_reset
            message: The workspace was reset after this request arrived, so it was not carried out.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The workspace was reset while this change was waiting. Code: `workspace_reset`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    InternalServerError:
      content:
        application/json:
          example:
            code: server_error
            message: The server failed. Its log has the cause under this request id.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'A bug, or a fault that a test armed. Code: `server_error`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    NotFound:
      content:
        application/json:
          example:
            code: not_found
            message: There is no such campaign. Check the id.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'There is no such thing in this workspace. Code: `not_found`, `unknown_location`, `unknown_notification`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    PayloadTooLarge:
      content:
        application/json:
          example:
            code: payload_too_large
            message: The body is over the limit of 1 MiB. Send less.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The body is over 1 MiB, or an import''s is over 64 MiB. Code: `payload_too_large`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    RequestTimeout:
      content:
        application/json:
          example:
            code: request_timeout
            message: The body stalled or came too slowly. Send it again.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The body stalled, or came too slowly. Code: `request_timeout`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    ServiceUnavailable:
      content:
        application/json:
          example:
            code: overloaded
            message: The server or its database is away or busy. Retry shortly, with the same key.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The database is away or saturated, or a test armed a fault. Code: `overloaded`.'
      headers:
        Retry-After:
          $ref: '#/components/headers/Retry-After'
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    TooManyRequests:
      content:
        application/json:
          example:
            code: rate_limited
            message: The limit of 600 requests_per_minute is used up. Retry in 1 s.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'A rate limit is used up. Code: `rate_limited`.'
      headers:
        Retry-After:
          $ref: '#/components/headers/Retry-After'
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    Unauthorized:
      content:
        application/json:
          example:
            code: unauthenticated
            message: This token was revoked. Get a new one.
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The credentials are missing, bad, expired or revoked, or their workspace is gone. Code: `unauthenticated`, `missing_signature`, `invalid_key`, `invalid_signature`, `credential_revoked`, `timestamp_out_of_range`.'
      headers:
        WWW-Authenticate:
          $ref: '#/components/headers/WWW-Authenticate'
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    UnprocessableEntity:
      content:
        application/json:
          example:
            code: validation_failed
            errors:
              name:
              - Send at most 255 characters.
            message: 'name: Send at most 255 characters.'
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'A field or query value is bad, or the key was used for another method or, in a strict workspace, another body. Code: `validation_failed`, `idempotency_key_reused`, `invalid_test_device_code`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
    UnsupportedMediaType:
      content:
        application/json:
          example:
            code: unsupported_media_type
            message: 'Send the body with Content-Type: application/json.'
            request_id: 5d0c1f0e-7b1a-4c56-9a0e-3f8d2b6c4e17
          schema:
            $ref: '#/components/schemas/Error'
      description: 'The Content-Type, charset or Content-Encoding is not one that this operation reads. Code: `unsupported_media_type`.'
      headers:
        X-RateLimit-Limit:
          $ref: '#/components/headers/X-RateLimit-Limit'
        X-RateLimit-Remaining:
          $ref: '#/components/headers/X-RateLimit-Remaining'
        X-RateLimit-Reset:
          $ref: '#/components/headers/X-RateLimit-Reset'
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
  schemas:
    ApnsPayload:
      description: At most 4,096 bytes, when written with no spaces.
      properties:
        aps:
          $ref: '#/components/schemas/Aps'
        bubbl:
          example: '1'
          type: string
        bubbl_v:
          example: '1'
          type: string
        campaign_notification_id:
          format: uuid
          type: string
        image_url:
          description: Only if it is https.
          type: string
        notification:
          description: As JSON text. Left out if it does not fit, and then the SDK fetches it.
          type: string
      required:
      - aps
      - bubbl
      - bubbl_v
      - campaign_notification_id
      type: object
    ApprovalStatus:
      enum:
      - approved
      - pending
      type: string
    Aps:
      properties:
        alert:
          $ref: '#/components/schemas/ApsAlert'
        mutable-content:
          description: 1 for an image.
          format: int32
          type: integer
      required:
      - alert
      type: object
    ApsAlert:
      properties:
        body:
          description: Cut short if it does not fit.
          type: string
        title:
          type: string
      required:
      - title
      - body
      type: object
    Audit:
      example:
        findings: []
        ok: true
      properties:
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
        ok:
          description: True when there are no findings, of either severity.
          type: boolean
      required:
      - ok
      - findings
      type: object
    AuditResponse:
      properties:
        data:
          $ref: '#/components/schemas/Audit'
      required:
      - data
      type: object
    Campaign:
      example:
        created_at: 2030-06-01T09:00:00Z
        description: null
        ends_at: null
        id: 01a5c8e2-3f10-7b42-9d6e-5c1f0a7b3e21
        location_ids: []
        location_tags:
        - stores
        name: Spring sale
        notifications_count: 1
        quiet_hours:
          end: 07:00
          start: 22:00
        segments: []
        starts_at: null
        status: paused
        type: geofence
        updated_at: 2030-06-01T09:00:00Z
      properties:
        created_at:
          format: date-time
          type: string
        description:
          type:
          - string
          - 'null'
        ends_at:
          format: date-time
          type:
          - string
          - 'null'
        id:
          format: uuid
          type: string
        location_ids:
          items:
            format: uuid
            type: string
          type: array
        location_tags:
          items:
            type: string
          type: array
        name:
          example: Spring sale
          type: string
        notifications_count:
          format: int64
          type: integer
        quiet_hours:
          oneOf:
          - $ref: '#/components/schemas/QuietHours'
          - type: 'null'
        segments:
          items:
            type: string
          type: array
        starts_at:
          format: date-time
          type:
          - string
          - 'null'
        status:
          $ref: '#/components/schemas/CampaignStatus'
        type:
          $ref: '#/components/schemas/CampaignType'
        updated_at:
          format: date-time
          type: string
      required:
      - name
      - description
      - type
      - starts_at
      - ends_at
      - location_ids
      - location_tags
      - segments
      - quiet_hours
      - id
      - status
      - notifications_count
      - created_at
      - updated_at
      type: object
    CampaignInput:
      example:
        location_tags:
        - stores
        name: Spring sale
      properties:
        description:
          maxLength: 2000
          type:
          - string
          - 'null'
        ends_at:
          format: date-time
          type:
          - string
          - 'null'
        location_ids:
          description: Geofence campaigns only.
          items:
            format: uuid
            type: string
          maxItems: 1000
          type:
          - array
          - 'null'
        location_tags:
          description: The campaign also covers every location with one of these tags.
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
        name:
          description: Unique in the workspace, ignoring case and Unicode normal form.
          maxLength: 255
          minLength: 1
          type: string
        quiet_hours:
          oneOf:
          - $ref: '#/components/schemas/QuietHours'
          - type: 'null'
        segments:
          description: Empty means every device.
          items:
            type: string
          maxItems: 100
          type:
          - array
          - 'null'
        starts_at:
          format: date-time
          type:
          - string
          - 'null'
        type:
          oneOf:
          - $ref: '#/components/schemas/CampaignType'
            description: Default `geofence`. Fixed once created.
          - type: 'null'
      required:
      - name
      type: object
    CampaignList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Campaign'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    CampaignPatch:
      description: A field that is left out stays, `null` restores its default, and a list or object is replaced whole.
      example:
        location_tags:
        - stores
        name: Spring sale
      properties:
        description:
          maxLength: 2000
          type:
          - string
          - 'null'
        ends_at:
          format: date-time
          type:
          - string
          - 'null'
        location_ids:
          description: Geofence campaigns only.
          items:
            format: uuid
            type: string
          maxItems: 1000
          type:
          - array
          - 'null'
        location_tags:
          description: The campaign also covers every location with one of these tags.
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
        name:
          description: Unique in the workspace, ignoring case and Unicode normal form.
          maxLength: 255
          minLength: 1
          type: string
        quiet_hours:
          oneOf:
          - $ref: '#/components/schemas/QuietHours'
          - type: 'null'
        segments:
          description: Empty means every device.
          items:
            type: string
          maxItems: 100
          type:
          - array
          - 'null'
        starts_at:
          format: date-time
          type:
          - string
          - 'null'
      type: object
    CampaignResponse:
      properties:
        data:
          $ref: '#/components/schemas/Campaign'
      required:
      - data
      type: object
    CampaignStats:
      properties:
        notifications:
          items:
            $ref: '#/components/schemas/NotificationStats'
          type: array
      required:
      - notifications
      type: object
    CampaignStatsResponse:
      properties:
        data:
          $ref: '#/components/schemas/CampaignStats'
      required:
      - data
      type: object
    CampaignStatus:
      enum:
      - paused
      - scheduled
      - active
      - ended
      type: string
    CampaignType:
      enum:
      - geofence
      - push
      type: string
    Choice:
      properties:
        id:
          type: string
        text:
          type: string
      required:
      - id
      - text
      type: object
    ChoiceInput:
      properties:
        id:
          description: Generated if absent.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        text:
          maxLength: 255
          minLength: 1
          type: string
      required:
      - text
      type: object
    Clock:
      example:
        now: 2030-06-02T09:00:01Z
        offset_seconds: 86401
      properties:
        now:
          format: date-time
          type: string
        offset_seconds:
          description: How far it is ahead of real time, to the nearest second.
          format: int64
          type: integer
      required:
      - now
      - offset_seconds
      type: object
    ClockMove:
      description: Send one of the two.
      example:
        advance_seconds: 86401
      properties:
        advance_seconds:
          format: double
          maximum: 100000000000
          minimum: 0
          type:
          - number
          - 'null'
        now:
          format: date-time
          type:
          - string
          - 'null'
      type: object
    ClockResponse:
      properties:
        data:
          $ref: '#/components/schemas/Clock'
      required:
      - data
      type: object
    CreatedToken:
      properties:
        created_at:
          format: date-time
          type: string
        expires_at:
          description: On the workspace's clock.
          format: date-time
          type:
          - string
          - 'null'
        id:
          format: uuid
          type: string
        name:
          example: read-only
          type:
          - string
          - 'null'
        scopes:
          items:
            $ref: '#/components/schemas/Scope'
          type: array
        token:
          description: Shown only here.
          type: string
      required:
      - id
      - name
      - scopes
      - expires_at
      - created_at
      - token
      type: object
    CreatedTokenResponse:
      properties:
        data:
          $ref: '#/components/schemas/CreatedToken'
      required:
      - data
      type: object
    CreatedWorkspace:
      properties:
        api_token:
          description: It has every scope but `control`, and is shown only here.
          type: string
        auto_approve_devices:
          type: boolean
        created_at:
          format: date-time
          type: string
        device_config:
          $ref: '#/components/schemas/DeviceSettings'
        environment:
          $ref: '#/components/schemas/Environment'
        expires_at:
          description: When the workspace is deleted, in real time.
          format: date-time
          type:
          - string
          - 'null'
        expires_in_seconds:
          description: The real time that is left.
          format: int64
          type:
          - integer
          - 'null'
        id:
          format: uuid
          type: string
        idempotency_wait_seconds:
          format: double
          type: number
        limits:
          $ref: '#/components/schemas/Limits'
        name:
          example: checkout-tests
          type: string
        protected:
          type: boolean
        sdk_key:
          description: The public key that a mobile SDK installs with.
          type: string
        strict_idempotency:
          type: boolean
      required:
      - id
      - name
      - limits
      - strict_idempotency
      - idempotency_wait_seconds
      - protected
      - environment
      - sdk_key
      - auto_approve_devices
      - device_config
      - expires_at
      - created_at
      - expires_in_seconds
      - api_token
      type: object
    CreatedWorkspaceResponse:
      properties:
        data:
          $ref: '#/components/schemas/CreatedWorkspace'
      required:
      - data
      type: object
    Cta:
      description: A button and the link that it opens.
      properties:
        label:
          example: See offers
          maxLength: 255
          minLength: 1
          type: string
        url:
          example: myapp://offers
          maxLength: 2048
          type: string
      required:
      - label
      - url
      type: object
    CurrentWorkspace:
      properties:
        id:
          format: uuid
          type: string
        limits:
          $ref: '#/components/schemas/Limits'
        name:
          type: string
        usage:
          $ref: '#/components/schemas/Usage'
      required:
      - id
      - name
      - limits
      - usage
      type: object
    CurrentWorkspaceResponse:
      properties:
        data:
          $ref: '#/components/schemas/CurrentWorkspace'
      required:
      - data
      type: object
    Decision:
      properties:
        notification_id:
          format: uuid
          type: string
        reason:
          oneOf:
          - $ref: '#/components/schemas/DecisionReason'
            description: Null if it was shown.
          - type: 'null'
        shown:
          type: boolean
      required:
      - notification_id
      - shown
      - reason
      type: object
    DecisionReason:
      description: Why a notification was not shown. Of several that apply, the first in this list is given.
      enum:
      - not_active
      - trigger
      - segment
      - no_consent
      - not_approved
      - quiet_hours
      - cooldown
      - max_triggers
      type: string
    Device:
      properties:
        apns_environment:
          type:
          - string
          - 'null'
        app_id:
          type:
          - string
          - 'null'
        app_version:
          type:
          - string
          - 'null'
        code:
          description: 'While it is pending: what the SDK prints, so that a tester can find it in the list. It approves nothing.'
          example: H4T-9WD
          type:
          - string
          - 'null'
        consent:
          description: While false, the device is shown nothing.
          type:
          - boolean
          - 'null'
        correlation_id:
          description: The app's own id for its user. Cleared, and ignored, while `consent` is false.
          minLength: 1
          type:
          - string
          - 'null'
        country:
          type:
          - string
          - 'null'
        created_at:
          format: date-time
          type: string
        device_model:
          type:
          - string
          - 'null'
        id:
          format: uuid
          type: string
        install_id:
          type: string
        locale:
          type:
          - string
          - 'null'
        manufacturer:
          type:
          - string
          - 'null'
        os_version:
          type:
          - string
          - 'null'
        permissions:
          oneOf:
          - $ref: '#/components/schemas/DevicePermissions'
          - type: 'null'
        platform:
          type:
          - string
          - 'null'
        position:
          $ref: '#/components/schemas/Position'
          description: Where the control API last moved it, if it has.
        push_token:
          description: Cut to 4,096 characters. Nothing is ever sent to it.
          type:
          - string
          - 'null'
        push_token_type:
          type:
          - string
          - 'null'
        sdk_version:
          type:
          - string
          - 'null'
        segments:
          items:
            type: string
          type: array
        status:
          $ref: '#/components/schemas/ApprovalStatus'
        timezone:
          description: An IANA name, for quiet hours. An unknown one counts as UTC.
          type:
          - string
          - 'null'
        updated_at:
          format: date-time
          type: string
      required:
      - status
      - code
      - id
      - install_id
      - segments
      - created_at
      - updated_at
      type: object
    DeviceAttributes:
      description: An attribute that is left out stays, and `null` clears it. Text is cut to 255 characters.
      example:
        consent: true
        platform: ios
        timezone: Europe/London
      properties:
        apns_environment:
          type:
          - string
          - 'null'
        app_id:
          type:
          - string
          - 'null'
        app_version:
          type:
          - string
          - 'null'
        consent:
          description: While false, the device is shown nothing.
          type:
          - boolean
          - 'null'
        correlation_id:
          description: The app's own id for its user. Cleared, and ignored, while `consent` is false.
          minLength: 1
          type:
          - string
          - 'null'
        country:
          type:
          - string
          - 'null'
        device_model:
          type:
          - string
          - 'null'
        locale:
          type:
          - string
          - 'null'
        manufacturer:
          type:
          - string
          - 'null'
        os_version:
          type:
          - string
          - 'null'
        permissions:
          oneOf:
          - $ref: '#/components/schemas/DevicePermissions'
          - type: 'null'
        platform:
          type:
          - string
          - 'null'
        push_token:
          description: Cut to 4,096 characters. Nothing is ever sent to it.
          type:
          - string
          - 'null'
        push_token_type:
          type:
          - string
          - 'null'
        sdk_version:
          type:
          - string
          - 'null'
        timezone:
          description: An IANA name, for quiet hours. An unknown one counts as UTC.
          type:
          - string
          - 'null'
      type: object
    DeviceConfig:
      properties:
        device:
          $ref: '#/components/schemas/PushConfig'
        enabled:
          type: boolean
        geofencing:
          $ref: '#/components/schemas/GeofencingConfig'
        privacy:
          $ref: '#/components/schemas/PrivacyConfig'
        sdk:
          $ref: '#/components/schemas/SdkConfig'
        sync:
          $ref: '#/components/schemas/SyncConfig'
        workspace:
          $ref: '#/components/schemas/WorkspaceConfig'
      required:
      - enabled
      - sdk
      - sync
      - privacy
      - geofencing
      - device
      - workspace
      type: object
    DeviceConfigResponse:
      properties:
        data:
          $ref: '#/components/schemas/DeviceConfig'
      required:
      - data
      type: object
    DeviceCredential:
      properties:
        key_id:
          type: string
        secret:
          description: Shown only here.
          type: string
      required:
      - key_id
      - secret
      type: object
    DeviceList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Device'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    DeviceNotification:
      description: A notification as a phone gets it.
      properties:
        body:
          type: string
        campaign_notification_id:
          format: uuid
          type: string
        cta:
          oneOf:
          - $ref: '#/components/schemas/Cta'
          - type: 'null'
        headline:
          type: string
        location_id:
          description: The location whose geofence set it off, if one did.
          format: uuid
          type:
          - string
          - 'null'
        media:
          oneOf:
          - $ref: '#/components/schemas/Media'
          - type: 'null'
        sandbox:
          description: Makes the SDK mark it as a test.
          type: boolean
        survey:
          oneOf:
          - $ref: '#/components/schemas/Survey'
          - type: 'null'
        type:
          $ref: '#/components/schemas/NotificationType'
      required:
      - campaign_notification_id
      - location_id
      - type
      - headline
      - body
      - media
      - cta
      - survey
      - sandbox
      type: object
    DeviceNotificationResponse:
      properties:
        data:
          $ref: '#/components/schemas/DeviceNotification'
      required:
      - data
      type: object
    DevicePermissions:
      properties:
        location:
          oneOf:
          - $ref: '#/components/schemas/LocationPermission'
          - type: 'null'
        notifications:
          oneOf:
          - $ref: '#/components/schemas/NotificationPermission'
          - type: 'null'
        precise_location:
          type:
          - boolean
          - 'null'
      type: object
    DeviceResponse:
      properties:
        data:
          $ref: '#/components/schemas/Device'
      required:
      - data
      type: object
    DeviceSettings:
      properties:
        enabled:
          type: boolean
        geofencing:
          $ref: '#/components/schemas/GeofencingConfig'
        privacy:
          $ref: '#/components/schemas/PrivacyConfig'
        sdk:
          $ref: '#/components/schemas/SdkConfig'
        sync:
          $ref: '#/components/schemas/SyncConfig'
      required:
      - enabled
      - sdk
      - sync
      - privacy
      - geofencing
      type: object
    DeviceSettingsInput:
      properties:
        enabled:
          type: boolean
        geofencing:
          properties:
            approach_buffer_m:
              format: int32
              maximum: 5000
              minimum: 0
              type: integer
            distance_m:
              description: 'In the mode `always`: the least distance between positions. The SDK''s own is 25.'
              format: int32
              maximum: 5000
              minimum: 1
              type:
              - integer
              - 'null'
            interval_s:
              description: 'In the mode `always`: the least time between positions. The SDK''s own is 30.'
              format: int32
              maximum: 3600
              minimum: 1
              type:
              - integer
              - 'null'
            max_session_s:
              format: int32
              maximum: 3600
              minimum: 10
              type: integer
            min_os_radius_m:
              format: int32
              maximum: 5000
              minimum: 0
              type: integer
            mode:
              $ref: '#/components/schemas/TrackingMode'
          type: object
        privacy:
          properties:
            callback_url:
              description: The privacy policy.
              maxLength: 2048
              type:
              - string
              - 'null'
            notice:
              $ref: '#/components/schemas/PrivacyNotice'
            text:
              maxLength: 10000
              type:
              - string
              - 'null'
          type: object
        sdk:
          properties:
            log_level:
              $ref: '#/components/schemas/SdkLogLevel'
            minimum_version:
              description: An older SDK does nothing but ask for its configuration.
              example: 5.3.0
              maxLength: 64
              minLength: 1
              type:
              - string
              - 'null'
          type: object
        sync:
          properties:
            config_refresh_seconds:
              format: int32
              maximum: 604800
              minimum: 60
              type: integer
            max_events_per_request:
              format: int32
              maximum: 100
              minimum: 1
              type: integer
            pull_jitter_seconds:
              description: The SDK waits at most 10 of them.
              format: int32
              maximum: 3600
              minimum: 0
              type: integer
          type: object
      type: object
    DuePushes:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Push'
          type: array
      required:
      - data
      type: object
    EdgeCrossing:
      description: The edge of a location, as a move passed it.
      properties:
        event:
          $ref: '#/components/schemas/Trigger'
        location_id:
          format: uuid
          type: string
      required:
      - location_id
      - event
      type: object
    Environment:
      enum:
      - sandbox
      - production
      type: string
    Error:
      properties:
        code:
          $ref: '#/components/schemas/ErrorCode'
        errors:
          $ref: '#/components/schemas/Problems'
          description: With a 422.
        limit:
          description: 'With `limit_exceeded`: the quota that would be passed.'
          type: string
        message:
          description: What went wrong, and what to do next.
          type: string
        request_id:
          format: uuid
          type: string
        server_time:
          description: 'With `timestamp_out_of_range`: the real time, in Unix seconds.'
          format: int64
          type: integer
      required:
      - message
      - code
      - request_id
      type: object
    ErrorCode:
      enum:
      - bad_request
      - invalid_idempotency_key
      - unauthenticated
      - forbidden
      - limit_exceeded
      - not_found
      - method_not_allowed
      - request_timeout
      - request_in_progress
      - workspace_reset
      - payload_too_large
      - unsupported_media_type
      - validation_failed
      - idempotency_key_reused
      - rate_limited
      - server_error
      - overloaded
      - missing_signature
      - invalid_key
      - invalid_signature
      - credential_revoked
      - timestamp_out_of_range
      - unknown_location
      - unknown_notification
      - invalid_test_device_code
      type: string
    EventBatch:
      example:
        events:
        - data:
            name: basket.viewed
            properties:
              items: 3
          id: b7e4c2a9-1f36-4d85-9c0e-5a8d3f6b2e17
          occurred_at: 2030-06-01T09:00:00Z
          type: custom
      properties:
        events:
          items:
            $ref: '#/components/schemas/EventInput'
          maxItems: 100
          type: array
      required:
      - events
      type: object
    EventInput:
      properties:
        data:
          oneOf:
          - $ref: '#/components/schemas/EventInputData'
          - type: 'null'
        id:
          description: A second event of this device with the same id is a duplicate.
          maxLength: 255
          minLength: 1
          type: string
        occurred_at:
          description: Recorded, and decides nothing.
          format: date-time
          type: string
        type:
          $ref: '#/components/schemas/EventType'
      required:
      - id
      - type
      - occurred_at
      type: object
    EventInputData:
      description: Each field says which types of event have it. Any other field is kept too.
      properties:
        answers:
          description: 'Required of `survey.submitted`: at most one for each question.'
          items:
            $ref: '#/components/schemas/SurveyAnswer'
          type:
          - array
          - 'null'
        app_version:
          description: '`app.opened`.'
          type:
          - string
          - 'null'
        campaign_notification_id:
          description: Required of every `notification.*`, `media.*` and `survey.submitted`.
          type:
          - string
          - 'null'
        event:
          description: '`geofence.decision`: `enter` or `exit`.'
          type:
          - string
          - 'null'
        fix_accuracy_m:
          description: '`geofence.decision`: how far out its position may have been.'
          format: double
          type:
          - number
          - 'null'
        fix_age_ms:
          description: '`geofence.decision`: how old its position was.'
          format: int64
          type:
          - integer
          - 'null'
        location_id:
          description: '`notification.displayed`: the location that set it off.'
          type:
          - string
          - 'null'
        name:
          description: 'Required of `custom`: 1 to 100 letters, digits or any of `_ . : -`.'
          type:
          - string
          - 'null'
        os_version:
          description: '`app.opened`.'
          type:
          - string
          - 'null'
        position_seconds:
          description: 'Required of `media.viewed` and `media.completed`: 0 or more.'
          format: double
          type:
          - number
          - 'null'
        properties:
          additionalProperties: {}
          description: '`custom`: at most 50 values, none of them a list or an object.'
          propertyNames:
            type: string
          type:
          - object
          - 'null'
        reason:
          description: '`geofence.decision`: why, such as `fix_too_vague`.'
          type:
          - string
          - 'null'
        recheck_attempt:
          description: '`geofence.decision`: how often it had looked before.'
          format: int64
          type:
          - integer
          - 'null'
        region_id:
          description: '`geofence.decision`: the geofence''s id.'
          type:
          - string
          - 'null'
        result:
          description: '`geofence.decision`: what the SDK found, such as `inside_polygon`.'
          type:
          - string
          - 'null'
        sdk_version:
          description: '`app.opened`.'
          type:
          - string
          - 'null'
        session_id:
          description: '`geofence.decision`: the tracking session.'
          type:
          - string
          - 'null'
        ts:
          description: '`geofence.decision`: the phone''s own time, in RFC 3339.'
          type:
          - string
          - 'null'
      type: object
    EventResult:
      properties:
        errors:
          $ref: '#/components/schemas/Problems'
          description: Of a rejected event.
        id:
          description: Empty if the event had none that could be read.
          type: string
        status:
          $ref: '#/components/schemas/EventStatus'
      required:
      - id
      - status
      type: object
    EventResults:
      properties:
        results:
          description: In the order of the batch.
          items:
            $ref: '#/components/schemas/EventResult'
          type: array
      required:
      - results
      type: object
    EventResultsResponse:
      properties:
        data:
          $ref: '#/components/schemas/EventResults'
      required:
      - data
      type: object
    EventStatus:
      enum:
      - accepted
      - duplicate
      - rejected
      type: string
    EventType:
      enum:
      - app.opened
      - custom
      - geofence.decision
      - notification.received
      - notification.displayed
      - notification.opened
      - notification.dismissed
      - notification.cta_clicked
      - notification.survey_started
      - media.viewed
      - media.completed
      - survey.submitted
      type: string
    Fault:
      properties:
        code:
          description: Null for the usual code of the status.
          type:
          - string
          - 'null'
        created_at:
          format: date-time
          type: string
        each_change:
          type: boolean
        fired:
          description: How many requests it has applied to.
          format: int64
          type: integer
        html:
          type: boolean
        id:
          format: uuid
          type: string
        kind:
          $ref: '#/components/schemas/FaultKind'
        method:
          type:
          - string
          - 'null'
        path:
          type:
          - string
          - 'null'
        probability:
          format: double
          type:
          - number
          - 'null'
        remaining:
          description: How many requests it is still to apply to. Null if it lasts.
          format: int64
          type:
          - integer
          - 'null'
        seconds:
          format: double
          type:
          - number
          - 'null'
        seed:
          format: int64
          type:
          - integer
          - 'null'
        skip:
          description: How many matching requests are still to pass first.
          format: int64
          type: integer
        status:
          format: int32
          type:
          - integer
          - 'null'
        times:
          description: Null if it lasts until it is disarmed.
          format: int64
          type:
          - integer
          - 'null'
      required:
      - id
      - kind
      - method
      - path
      - status
      - code
      - html
      - seconds
      - each_change
      - probability
      - seed
      - times
      - skip
      - remaining
      - fired
      - created_at
      type: object
    FaultInput:
      example:
        kind: drop_response
        method: POST
        path: /platform/v1/campaigns/*/notifications
      properties:
        code:
          description: 'For the two error kinds: any `code` to send. Default: the usual one for the status.'
          maxLength: 100
          minLength: 1
          type:
          - string
          - 'null'
        each_change:
          description: Apply only to the first attempt of each change, and never to a read or a retry.
          type:
          - boolean
          - 'null'
        html:
          description: 'For the two error kinds: send a page of HTML, as a proxy would, in place of JSON.'
          type:
          - boolean
          - 'null'
        kind:
          $ref: '#/components/schemas/FaultKind'
        method:
          description: 'Default: any method.'
          type:
          - string
          - 'null'
        path:
          description: 'A whole path, in which `*` stands for one segment. Default: any path.'
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        probability:
          description: The chance that it applies to a matching request.
          exclusiveMinimum: 0
          format: double
          maximum: 1
          type:
          - number
          - 'null'
        seconds:
          description: How long `hold` and `delay_response` wait, or the `Retry-After` of a 409 (default 2), 429 or 503 (1).
          exclusiveMinimum: 0
          format: double
          maximum: 120
          type:
          - number
          - 'null'
        seed:
          description: 'With `probability`: the same seed picks the same requests. Default: a random one.'
          format: int64
          type:
          - integer
          - 'null'
        skip:
          description: How many matching requests pass first. Default 0.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        status:
          description: |-
            For the two error kinds: 500, 502, 503 (the default) or 504. `error_before` also takes 401, 403,
            409, 422 and 429.
          format: int32
          type:
          - integer
          - 'null'
        times:
          description: |-
            How many requests it applies to, or null for all until it is disarmed. Default 1, or null with
            `each_change` or `probability`.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
      required:
      - kind
      type: object
    FaultKind:
      enum:
      - drop_request
      - drop_response
      - cut_response
      - delay_response
      - hold
      - error_before
      - error_after
      type: string
    FaultList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Fault'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    FaultResponse:
      properties:
        data:
          $ref: '#/components/schemas/Fault'
      required:
      - data
      type: object
    Feature:
      properties:
        geometry:
          $ref: '#/components/schemas/Geometry'
        id:
          description: A string or a number. In an export it is the location's id.
        properties:
          additionalProperties: true
          description: '`external_id`, `name`, `radius_meters` and `tags` are read. The rest becomes metadata.'
          type:
          - object
          - 'null'
        type:
          enum:
          - Feature
          type: string
      required:
      - type
      - geometry
      type: object
    FeatureCollection:
      example:
        features:
        - geometry:
            coordinates:
            - -2.2446
            - 53.4808
            type: Point
          properties:
            external_id: store-001
            name: Market Street
            radius_meters: 150
          type: Feature
        type: FeatureCollection
      properties:
        features:
          items:
            $ref: '#/components/schemas/Feature'
          type: array
        type:
          enum:
          - FeatureCollection
          type: string
      required:
      - type
      - features
      type: object
    Finding:
      properties:
        code:
          $ref: '#/components/schemas/FindingCode'
        message:
          type: string
        request_ids:
          description: In order of arrival.
          items:
            format: uuid
            type: string
          type: array
        severity:
          $ref: '#/components/schemas/FindingSeverity'
      required:
      - code
      - severity
      - message
      - request_ids
      type: object
    FindingCode:
      enum:
      - retry_without_key
      - key_changed_on_retry
      - key_expired_on_retry
      - key_reused
      - replay_swallowed_change
      - never_retried
      - retry_after_ignored
      - no_backoff
      - refusal_retried
      - still_running
      - fault_never_fired
      - log_incomplete
      type: string
    FindingSeverity:
      description: An error can leave wrong data, or voids the test. A warning is of a client that is fragile or rude.
      enum:
      - error
      - warning
      type: string
      x-enum-varnames:
      - FINDING_SEVERITY_ERROR
      - FINDING_SEVERITY_WARNING
    Geofence:
      properties:
        center:
          $ref: '#/components/schemas/Position'
        id:
          description: The location's id. A part of a MultiPolygon adds `.0`, `.1` and so on.
          type: string
        name:
          type: string
        polygon:
          description: One ring that is not closed, to be read by the even-odd rule. Holes are joined to it by cuts of no width.
          items:
            $ref: '#/components/schemas/Position'
          maxItems: 500
          minItems: 3
          type:
          - array
          - 'null'
        radius_meters:
          description: For a polygon, that of a circle which encloses it.
          format: int32
          type: integer
        shape:
          $ref: '#/components/schemas/Shape'
        triggers:
          description: |-
            The crossings that the location's notifications wait for. A part of several has both, since it
            takes both to follow a phone from one part into the next.
          items:
            $ref: '#/components/schemas/Trigger'
          type: array
      required:
      - id
      - name
      - shape
      - center
      - radius_meters
      - polygon
      - triggers
      type: object
    GeofenceEventInput:
      example:
        event: enter
        location_id: 01a5c8e1-9a77-7c03-b2f4-8e6d1c5a9f30
        occurred_at: 2030-06-01T09:00:00Z
      properties:
        accuracy_meters:
          format: double
          type:
          - number
          - 'null'
        event:
          $ref: '#/components/schemas/Trigger'
        latitude:
          description: With `longitude`, tells a step between two parts of a MultiPolygon from an exit.
          format: double
          maximum: 90
          minimum: -90
          type:
          - number
          - 'null'
        location_id:
          description: The id of a geofence, or of its location.
          type: string
        longitude:
          format: double
          maximum: 180
          minimum: -180
          type:
          - number
          - 'null'
        occurred_at:
          description: Recorded, and decides nothing.
          format: date-time
          type: string
      required:
      - location_id
      - event
      - occurred_at
      type: object
    GeofenceList:
      properties:
        data:
          description: Nearest first.
          items:
            $ref: '#/components/schemas/Geofence'
          type: array
        meta:
          $ref: '#/components/schemas/GeofenceRefresh'
      required:
      - data
      - meta
      type: object
    GeofenceOutcome:
      properties:
        notifications:
          items:
            $ref: '#/components/schemas/DeviceNotification'
          type: array
      required:
      - notifications
      type: object
    GeofenceOutcomeResponse:
      properties:
        data:
          $ref: '#/components/schemas/GeofenceOutcome'
      required:
      - data
      type: object
    GeofenceRefresh:
      properties:
        refresh_distance_meters:
          description: How far the phone may go before it could reach a geofence that was left out.
          format: int32
          maximum: 5000
          minimum: 100
          type: integer
        refresh_seconds:
          format: int32
          minimum: 0
          type: integer
      required:
      - refresh_seconds
      - refresh_distance_meters
      type: object
    GeofencingConfig:
      properties:
        approach_buffer_m:
          format: int32
          maximum: 5000
          minimum: 0
          type: integer
        distance_m:
          description: 'In the mode `always`: the least distance between positions. The SDK''s own is 25.'
          format: int32
          maximum: 5000
          minimum: 1
          type:
          - integer
          - 'null'
        interval_s:
          description: 'In the mode `always`: the least time between positions. The SDK''s own is 30.'
          format: int32
          maximum: 3600
          minimum: 1
          type:
          - integer
          - 'null'
        max_session_s:
          format: int32
          maximum: 3600
          minimum: 10
          type: integer
        min_os_radius_m:
          format: int32
          maximum: 5000
          minimum: 0
          type: integer
        mode:
          $ref: '#/components/schemas/TrackingMode'
      required:
      - mode
      - min_os_radius_m
      - approach_buffer_m
      - max_session_s
      type: object
    Geometry:
      description: A GeoJSON Point, Polygon or MultiPolygon, longitude first.
      example:
        coordinates:
        - -2.2446
        - 53.4808
        type: Point
      properties:
        coordinates:
          items: {}
          type: array
        type:
          $ref: '#/components/schemas/GeometryType'
      required:
      - type
      - coordinates
      type: object
    GeometryType:
      enum:
      - Point
      - Polygon
      - MultiPolygon
      type: string
    Har:
      description: An HTTP Archive, version 1.2.
      properties:
        log:
          type: object
      required:
      - log
      type: object
    ImportFields:
      description: The column or property that each field was read from. Null if none was.
      properties:
        external_id:
          description: '`$id` is the Feature''s own `id`.'
          type:
          - string
          - 'null'
        latitude:
          description: Null for GeoJSON. One column may hold both coordinates.
          type:
          - string
          - 'null'
        longitude:
          type:
          - string
          - 'null'
        name:
          type:
          - string
          - 'null'
        radius_meters:
          type:
          - string
          - 'null'
      required:
      - external_id
      - name
      - latitude
      - longitude
      - radius_meters
      type: object
    ImportReport:
      example:
        available_fields:
        - external_id
        - name
        - radius_meters
        bbox:
        - -2.2446
        - 53.4808
        - -2.2446
        - 53.4808
        created: 1
        deleted: 0
        dry_run: false
        errors: {}
        fields:
          external_id: external_id
          latitude: null
          longitude: null
          name: name
          radius_meters: radius_meters
        location_ids:
        - 01a5c8e1-9a77-7c03-b2f4-8e6d1c5a9f30
        skipped: 0
        unchanged: 0
        updated: 0
        warnings: []
      properties:
        available_fields:
          description: 'The file''s columns or properties, in its order: the first 500.'
          items:
            type: string
          type: array
        bbox:
          description: West, south, east and north of the file. Null if it has no locations.
          items:
            format: double
            type: number
          maxItems: 4
          minItems: 4
          type:
          - array
          - 'null'
        created:
          minimum: 0
          type: integer
        deleted:
          minimum: 0
          type: integer
        dry_run:
          type: boolean
        errors:
          $ref: '#/components/schemas/Problems'
          description: 'Why features were skipped: the first 1,000 problems.'
        fields:
          $ref: '#/components/schemas/ImportFields'
        location_ids:
          description: One for each feature or row, in the file's order. Null if skipped, or new in a dry run.
          items:
            format: uuid
            type:
            - string
            - 'null'
          type: array
        skipped:
          minimum: 0
          type: integer
        unchanged:
          minimum: 0
          type: integer
        updated:
          minimum: 0
          type: integer
        warnings:
          items:
            $ref: '#/components/schemas/Warning'
          type: array
      required:
      - created
      - updated
      - unchanged
      - skipped
      - deleted
      - dry_run
      - location_ids
      - bbox
      - warnings
      - errors
      type: object
    ImportReportResponse:
      properties:
        data:
          $ref: '#/components/schemas/ImportReport'
      required:
      - data
      type: object
    InstallInput:
      example:
        api_key: pk_test_6f1c0b7e52d94a38b0c7e19a4d2f8c35
        install_id: 3c9e1f52-8d07-4b6a-a1e4-72f5c0d9b813
        platform: ios
      properties:
        api_key:
          description: The workspace's `sdk_key`.
          type: string
        apns_environment:
          type:
          - string
          - 'null'
        app_id:
          type:
          - string
          - 'null'
        app_version:
          type:
          - string
          - 'null'
        consent:
          description: While false, the device is shown nothing.
          type:
          - boolean
          - 'null'
        correlation_id:
          description: The app's own id for its user. Cleared, and ignored, while `consent` is false.
          minLength: 1
          type:
          - string
          - 'null'
        country:
          type:
          - string
          - 'null'
        device_model:
          type:
          - string
          - 'null'
        install_id:
          description: The SDK's own name for this installation. The same one is the same device.
          maxLength: 255
          minLength: 1
          type: string
        locale:
          type:
          - string
          - 'null'
        manufacturer:
          type:
          - string
          - 'null'
        os_version:
          type:
          - string
          - 'null'
        permissions:
          oneOf:
          - $ref: '#/components/schemas/DevicePermissions'
          - type: 'null'
        platform:
          type:
          - string
          - 'null'
        push_token:
          description: Cut to 4,096 characters. Nothing is ever sent to it.
          type:
          - string
          - 'null'
        push_token_type:
          type:
          - string
          - 'null'
        sdk_version:
          type:
          - string
          - 'null'
        segments:
          description: Left out, they stay as they are.
          items:
            type: string
          type:
          - array
          - 'null'
        timezone:
          description: An IANA name, for quiet hours. An unknown one counts as UTC.
          type:
          - string
          - 'null'
      required:
      - install_id
      - api_key
      type: object
    Installation:
      properties:
        config:
          $ref: '#/components/schemas/DeviceConfig'
        credential:
          $ref: '#/components/schemas/DeviceCredential'
        device:
          $ref: '#/components/schemas/Device'
      required:
      - credential
      - device
      - config
      type: object
    InstallationResponse:
      properties:
        data:
          $ref: '#/components/schemas/Installation'
      required:
      - data
      type: object
    InstalledPhone:
      properties:
        apns_environment:
          type:
          - string
          - 'null'
        app_id:
          type:
          - string
          - 'null'
        app_version:
          type:
          - string
          - 'null'
        code:
          description: 'While it is pending: what the SDK prints, so that a tester can find it in the list. It approves nothing.'
          example: H4T-9WD
          type:
          - string
          - 'null'
        consent:
          description: While false, the device is shown nothing.
          type:
          - boolean
          - 'null'
        correlation_id:
          description: The app's own id for its user. Cleared, and ignored, while `consent` is false.
          minLength: 1
          type:
          - string
          - 'null'
        country:
          type:
          - string
          - 'null'
        created_at:
          format: date-time
          type: string
        credential:
          $ref: '#/components/schemas/IssuedCredential'
        device_model:
          type:
          - string
          - 'null'
        id:
          format: uuid
          type: string
        install_id:
          type: string
        locale:
          type:
          - string
          - 'null'
        manufacturer:
          type:
          - string
          - 'null'
        os_version:
          type:
          - string
          - 'null'
        permissions:
          oneOf:
          - $ref: '#/components/schemas/DevicePermissions'
          - type: 'null'
        platform:
          type:
          - string
          - 'null'
        position:
          $ref: '#/components/schemas/Position'
          description: Where the control API last moved it, if it has.
        push_token:
          description: Cut to 4,096 characters. Nothing is ever sent to it.
          type:
          - string
          - 'null'
        push_token_type:
          type:
          - string
          - 'null'
        sdk_version:
          type:
          - string
          - 'null'
        segments:
          items:
            type: string
          type: array
        status:
          $ref: '#/components/schemas/ApprovalStatus'
        timezone:
          description: An IANA name, for quiet hours. An unknown one counts as UTC.
          type:
          - string
          - 'null'
        updated_at:
          format: date-time
          type: string
      required:
      - status
      - code
      - id
      - install_id
      - segments
      - created_at
      - updated_at
      - credential
      type: object
    InstalledPhoneResponse:
      properties:
        data:
          $ref: '#/components/schemas/InstalledPhone'
      required:
      - data
      type: object
    IssuedCredential:
      description: What the SDK's `BubblCredential` takes.
      properties:
        install_id:
          type: string
        key_id:
          type: string
        secret:
          description: Shown only here.
          type: string
      required:
      - key_id
      - secret
      - install_id
      type: object
    KeyOutcome:
      description: What became of a request's idempotency key.
      enum:
      - stored
      - replayed
      - in_progress
      - not_stored
      type: string
    Limits:
      description: '`null` means no limit. A limit that is left out keeps its value.'
      properties:
        device_requests_per_minute:
          description: For each device; installs get ten times this for the workspace. Default 120.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        imports_per_minute:
          description: Charged to an import as well. Default 30.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        max_campaigns:
          description: Default 1,000.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        max_locations:
          description: Default 250,000.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        max_notifications_per_campaign:
          description: Default 50.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        max_published_campaigns:
          description: Campaigns that are not paused. Default 100.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        requests_per_minute:
          description: Every authenticated request, whatever its answer. Default 600.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
      type: object
    LineString:
      description: A GeoJSON LineString, longitude first.
      properties:
        bbox:
          description: Ignored.
          items:
            format: double
            type: number
          type:
          - array
          - 'null'
        coordinates:
          items:
            items:
              format: double
              type: number
            type: array
          maxItems: 1000
          minItems: 2
          type: array
        type:
          $ref: '#/components/schemas/PathType'
      required:
      - type
      - coordinates
      type: object
    Location:
      example:
        center:
          latitude: 53.4808
          longitude: -2.2446
        created_at: 2030-06-01T09:00:00Z
        external_id: store-001
        geometry:
          coordinates:
          - -2.2446
          - 53.4808
          type: Point
        id: 01a5c8e1-9a77-7c03-b2f4-8e6d1c5a9f30
        metadata:
          floor: 2
        name: Market Street
        radius_meters: 150
        shape: circle
        tags:
        - stores
        updated_at: 2030-06-01T09:00:00Z
      properties:
        center:
          $ref: '#/components/schemas/Position'
        created_at:
          format: date-time
          type: string
        external_id:
          type:
          - string
          - 'null'
        geometry:
          $ref: '#/components/schemas/Geometry'
        id:
          format: uuid
          type: string
        metadata:
          additionalProperties: {}
          propertyNames:
            type: string
          type: object
        name:
          type: string
        radius_meters:
          description: For a polygon, that of a circle about `center` that encloses it.
          format: int32
          type: integer
        shape:
          $ref: '#/components/schemas/Shape'
        tags:
          items:
            type: string
          type: array
        updated_at:
          format: date-time
          type: string
      required:
      - id
      - name
      - external_id
      - geometry
      - shape
      - center
      - radius_meters
      - tags
      - metadata
      - created_at
      - updated_at
      type: object
    LocationInput:
      example:
        external_id: store-001
        geometry:
          coordinates:
          - -2.2446
          - 53.4808
          type: Point
        name: Market Street
        radius_meters: 150
        tags:
        - stores
      properties:
        external_id:
          description: Your own id for the place. Unique in the workspace, and case-sensitive.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        geometry:
          $ref: '#/components/schemas/Geometry'
        metadata:
          additionalProperties: {}
          description: Any object of up to 64 KiB.
          propertyNames:
            type: string
          type:
          - object
          - 'null'
        name:
          maxLength: 255
          minLength: 1
          type: string
        radius_meters:
          description: For a Point only. Default 100.
          format: int32
          maximum: 100000
          minimum: 10
          type:
          - integer
          - 'null'
        tags:
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
      required:
      - name
      - geometry
      type: object
    LocationList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Location'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    LocationPatch:
      description: A field that is left out stays, `null` restores its default, and a list or object is replaced whole.
      example:
        external_id: store-001
        geometry:
          coordinates:
          - -2.2446
          - 53.4808
          type: Point
        name: Market Street
        radius_meters: 150
        tags:
        - stores
      properties:
        external_id:
          description: Your own id for the place. Unique in the workspace, and case-sensitive.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        geometry:
          $ref: '#/components/schemas/Geometry'
        metadata:
          additionalProperties: {}
          description: Any object of up to 64 KiB.
          propertyNames:
            type: string
          type:
          - object
          - 'null'
        name:
          maxLength: 255
          minLength: 1
          type: string
        radius_meters:
          description: For a Point only. Default 100.
          format: int32
          maximum: 100000
          minimum: 10
          type:
          - integer
          - 'null'
        tags:
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
      type: object
    LocationPermission:
      enum:
      - always
      - when_in_use
      - denied
      - not_determined
      type: string
    LocationResponse:
      properties:
        data:
          $ref: '#/components/schemas/Location'
      required:
      - data
      type: object
    LogEntry:
      properties:
        at:
          description: When it arrived, on the workspace's clock.
          format: date-time
          type: string
        client_hung_up:
          description: The client closed the connection before all of its answer was sent.
          type: boolean
        code:
          type:
          - string
          - 'null'
        committed:
          description: Whether this request changed something.
          type: boolean
        content_type:
          description: Of the request.
          type:
          - string
          - 'null'
        decisions:
          description: 'Of a geofence event or a pull: why each notification was or was not shown.'
          items:
            $ref: '#/components/schemas/Decision'
          type: array
        device_id:
          description: 'On the device API: whose request it was.'
          format: uuid
          type:
          - string
          - 'null'
        duration_ms:
          format: double
          type: number
        fault:
          oneOf:
          - $ref: '#/components/schemas/FaultKind'
          - type: 'null'
        id:
          description: The request id.
          format: uuid
          type: string
        idempotency:
          oneOf:
          - $ref: '#/components/schemas/KeyOutcome'
          - type: 'null'
        idempotency_key:
          description: Also one that was refused as malformed.
          type:
          - string
          - 'null'
        method:
          example: POST
          type: string
        path:
          example: /platform/v1/campaigns
          type: string
        query:
          type:
          - string
          - 'null'
        request_body:
          description: The first 64 KiB, unzipped. A device's is kept without its credentials, and a failed install's not at all.
          type:
          - string
          - 'null'
        request_body_binary:
          description: The body was not UTF-8 text, so it shows replacement characters.
          type: boolean
        request_body_cut:
          description: Some or all of the body was not kept.
          type: boolean
        request_bytes:
          description: The length of the whole body, or 0 if it could not be received.
          format: int64
          type: integer
        request_mismatch:
          type: boolean
        response_body:
          description: The first 64 KiB of what was sent, without any credential.
          type:
          - string
          - 'null'
        response_body_cut:
          type: boolean
        response_bytes:
          format: int64
          type: integer
        response_content_type:
          type:
          - string
          - 'null'
        running:
          description: It has no answer yet. Such a request is listed only when it is asked for by `id`.
          type: boolean
        status:
          description: Null if the connection was dropped, or it is still running.
          format: int32
          type:
          - integer
          - 'null'
        url_cut:
          description: The path or the query was over 4 KiB, and only its start is here.
          type: boolean
        user_agent:
          type:
          - string
          - 'null'
      required:
      - id
      - at
      - method
      - path
      - query
      - url_cut
      - running
      - status
      - code
      - duration_ms
      - user_agent
      - idempotency_key
      - idempotency
      - request_mismatch
      - committed
      - fault
      - client_hung_up
      - content_type
      - request_body
      - request_bytes
      - request_body_cut
      - request_body_binary
      - response_content_type
      - response_body
      - response_bytes
      - response_body_cut
      - device_id
      type: object
    LogEntryList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/LogEntry'
          type: array
        meta:
          $ref: '#/components/schemas/LogMeta'
      required:
      - data
      - meta
      type: object
    LogMeta:
      properties:
        next_cursor:
          description: Null on the last page. A page ends early once it reaches 4 MiB.
          type:
          - string
          - 'null'
        refusals_not_kept:
          description: How many requests that got a 401 or 429 have been left out since the log was cleared.
          format: int64
          type: integer
      required:
      - next_cursor
      - refusals_not_kept
      type: object
    LogOrder:
      enum:
      - asc
      - desc
      type: string
    Media:
      description: The server never fetches these addresses.
      properties:
        mime_type:
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        thumbnail_url:
          maxLength: 2048
          type:
          - string
          - 'null'
        type:
          $ref: '#/components/schemas/MediaType'
        url:
          example: https://example.com/sale.png
          maxLength: 2048
          type: string
      required:
      - type
      - url
      type: object
    MediaType:
      enum:
      - image
      - video
      - audio
      - youtube
      - application
      - text
      - file
      type: string
    MoveInput:
      description: Send either a position or a path.
      example:
        path:
          coordinates:
          - - -2.25
            - 53.4808
          - - -2.24
            - 53.4808
          type: LineString
      properties:
        latitude:
          format: double
          maximum: 90
          minimum: -90
          type:
          - number
          - 'null'
        longitude:
          format: double
          maximum: 180
          minimum: -180
          type:
          - number
          - 'null'
        path:
          oneOf:
          - $ref: '#/components/schemas/LineString'
          - type: 'null'
      type: object
    MoveOutcome:
      properties:
        crossings:
          description: In order, and of every location, whether or not a campaign covers it.
          items:
            $ref: '#/components/schemas/EdgeCrossing'
          type: array
        decisions:
          description: Why each notification was or was not shown, at each crossing. At most 1,000.
          items:
            $ref: '#/components/schemas/Decision'
          type: array
        notifications:
          items:
            $ref: '#/components/schemas/DeviceNotification'
          type: array
      required:
      - crossings
      - notifications
      - decisions
      type: object
    MoveOutcomeResponse:
      properties:
        data:
          $ref: '#/components/schemas/MoveOutcome'
      required:
      - data
      type: object
    NearbyLocation:
      properties:
        center:
          $ref: '#/components/schemas/Position'
        created_at:
          format: date-time
          type: string
        distance_meters:
          description: To its edge, and 0 inside it.
          format: double
          type: number
        external_id:
          type:
          - string
          - 'null'
        geometry:
          $ref: '#/components/schemas/Geometry'
        id:
          format: uuid
          type: string
        inside:
          type: boolean
        metadata:
          additionalProperties: {}
          propertyNames:
            type: string
          type: object
        name:
          type: string
        radius_meters:
          description: For a polygon, that of a circle about `center` that encloses it.
          format: int32
          type: integer
        shape:
          $ref: '#/components/schemas/Shape'
        tags:
          items:
            type: string
          type: array
        updated_at:
          format: date-time
          type: string
      required:
      - id
      - name
      - external_id
      - geometry
      - shape
      - center
      - radius_meters
      - tags
      - metadata
      - created_at
      - updated_at
      - distance_meters
      - inside
      type: object
    NearbyLocationList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/NearbyLocation'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    Notification:
      example:
        body: Everything is 20% off today.
        campaign_id: 01a5c8e2-3f10-7b42-9d6e-5c1f0a7b3e21
        cooldown_seconds: 86400
        created_at: 2030-06-01T09:00:00Z
        cta:
          label: See offers
          url: myapp://offers
        headline: Welcome in
        id: 01a5c8e2-77d4-7e19-a3b8-2f9c6d0e4a55
        max_triggers: null
        media: null
        send_at: null
        survey: null
        trigger: enter
        type: message
        updated_at: 2030-06-01T09:00:00Z
      properties:
        body:
          type: string
        campaign_id:
          format: uuid
          type: string
        cooldown_seconds:
          format: int64
          type: integer
        created_at:
          format: date-time
          type: string
        cta:
          oneOf:
          - $ref: '#/components/schemas/Cta'
          - type: 'null'
        headline:
          example: Welcome in
          type: string
        id:
          format: uuid
          type: string
        max_triggers:
          format: int64
          type:
          - integer
          - 'null'
        media:
          oneOf:
          - $ref: '#/components/schemas/Media'
          - type: 'null'
        send_at:
          format: date-time
          type:
          - string
          - 'null'
        survey:
          oneOf:
          - $ref: '#/components/schemas/Survey'
          - type: 'null'
        trigger:
          oneOf:
          - $ref: '#/components/schemas/Trigger'
          - type: 'null'
        type:
          $ref: '#/components/schemas/NotificationType'
        updated_at:
          format: date-time
          type: string
      required:
      - headline
      - body
      - type
      - media
      - cta
      - survey
      - trigger
      - send_at
      - cooldown_seconds
      - max_triggers
      - id
      - campaign_id
      - created_at
      - updated_at
      type: object
    NotificationInput:
      example:
        body: Everything is 20% off today.
        headline: Welcome in
      properties:
        body:
          maxLength: 2000
          type:
          - string
          - 'null'
        cooldown_seconds:
          description: The least time between two showings on one device. Default 86,400.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        cta:
          oneOf:
          - $ref: '#/components/schemas/Cta'
          - type: 'null'
        headline:
          maxLength: 255
          minLength: 1
          type: string
        max_triggers:
          description: 'The most showings on one device. Default: no cap.'
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        media:
          oneOf:
          - $ref: '#/components/schemas/Media'
          - type: 'null'
        send_at:
          description: Push campaigns only. Null means as soon as the campaign is active.
          format: date-time
          type:
          - string
          - 'null'
        survey:
          oneOf:
          - $ref: '#/components/schemas/SurveyInput'
          - type: 'null'
        trigger:
          oneOf:
          - $ref: '#/components/schemas/Trigger'
            description: Geofence campaigns only. Default `enter`.
          - type: 'null'
        type:
          oneOf:
          - $ref: '#/components/schemas/NotificationType'
            description: Default `message`. A survey needs `survey`; a message has none.
          - type: 'null'
      required:
      - headline
      type: object
    NotificationList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Notification'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    NotificationPatch:
      description: A field that is left out stays, `null` restores its default, and a list or object is replaced whole.
      example:
        body: Everything is 20% off today.
        headline: Welcome in
      properties:
        body:
          maxLength: 2000
          type:
          - string
          - 'null'
        cooldown_seconds:
          description: The least time between two showings on one device. Default 86,400.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        cta:
          oneOf:
          - $ref: '#/components/schemas/Cta'
          - type: 'null'
        headline:
          maxLength: 255
          minLength: 1
          type: string
        max_triggers:
          description: 'The most showings on one device. Default: no cap.'
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        media:
          oneOf:
          - $ref: '#/components/schemas/Media'
          - type: 'null'
        send_at:
          description: Push campaigns only. Null means as soon as the campaign is active.
          format: date-time
          type:
          - string
          - 'null'
        survey:
          oneOf:
          - $ref: '#/components/schemas/SurveyInput'
          - type: 'null'
        trigger:
          oneOf:
          - $ref: '#/components/schemas/Trigger'
            description: Geofence campaigns only. Default `enter`.
          - type: 'null'
        type:
          oneOf:
          - $ref: '#/components/schemas/NotificationType'
            description: Default `message`. A survey needs `survey`; a message has none.
          - type: 'null'
      type: object
    NotificationPermission:
      enum:
      - granted
      - denied
      - not_determined
      type: string
      x-enum-varnames:
      - GRANTED
      - NOTIFICATION_PERMISSION_DENIED
      - NOTIFICATION_PERMISSION_NOT_DETERMINED
    NotificationResponse:
      properties:
        data:
          $ref: '#/components/schemas/Notification'
      required:
      - data
      type: object
    NotificationStats:
      properties:
        delivered:
          description: How often it was handed to a device. A replay does not count.
          format: int64
          type: integer
        events:
          additionalProperties:
            format: int64
            type: integer
          description: The count of each type of event that was reported.
          example:
            notification.opened: 3
          propertyNames:
            type: string
          type: object
        id:
          format: uuid
          type: string
        survey:
          additionalProperties:
            additionalProperties:
              format: int64
              type: integer
            propertyNames:
              type: string
            type: object
          description: For each question id, how often each answer was given. Null for a message.
          propertyNames:
            type: string
          type:
          - object
          - 'null'
      required:
      - id
      - delivered
      - events
      - survey
      type: object
    NotificationType:
      enum:
      - message
      - survey
      type: string
    PageMeta:
      properties:
        next_cursor:
          description: Null on the last page.
          type:
          - string
          - 'null'
      required:
      - next_cursor
      type: object
    PathType:
      enum:
      - LineString
      type: string
    PhoneEvent:
      properties:
        data:
          oneOf:
          - $ref: '#/components/schemas/EventInputData'
          - type: 'null'
        id:
          description: Generated if absent.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        occurred_at:
          description: The workspace's clock if absent.
          format: date-time
          type:
          - string
          - 'null'
        type:
          $ref: '#/components/schemas/EventType'
      required:
      - type
      type: object
    PhoneEventBatch:
      example:
        events:
        - data:
            name: basket.viewed
          type: custom
      properties:
        events:
          items:
            $ref: '#/components/schemas/PhoneEvent'
          maxItems: 100
          type: array
      required:
      - events
      type: object
    PhoneInput:
      example:
        platform: ios
        segments:
        - members
        timezone: Europe/London
      properties:
        apns_environment:
          type:
          - string
          - 'null'
        app_id:
          type:
          - string
          - 'null'
        app_version:
          type:
          - string
          - 'null'
        consent:
          description: While false, the device is shown nothing.
          type:
          - boolean
          - 'null'
        correlation_id:
          description: The app's own id for its user. Cleared, and ignored, while `consent` is false.
          minLength: 1
          type:
          - string
          - 'null'
        country:
          type:
          - string
          - 'null'
        device_model:
          type:
          - string
          - 'null'
        install_id:
          description: Generated if absent. The same one is the same device, and gets a credential that revokes the last.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        locale:
          type:
          - string
          - 'null'
        manufacturer:
          type:
          - string
          - 'null'
        os_version:
          type:
          - string
          - 'null'
        permissions:
          oneOf:
          - $ref: '#/components/schemas/DevicePermissions'
          - type: 'null'
        platform:
          type:
          - string
          - 'null'
        push_token:
          description: Cut to 4,096 characters. Nothing is ever sent to it.
          type:
          - string
          - 'null'
        push_token_type:
          type:
          - string
          - 'null'
        sdk_version:
          type:
          - string
          - 'null'
        segments:
          items:
            type: string
          type:
          - array
          - 'null'
        timezone:
          description: An IANA name, for quiet hours. An unknown one counts as UTC.
          type:
          - string
          - 'null'
      required: []
      type: object
    Position:
      description: A place on the Earth, in WGS 84 degrees.
      properties:
        latitude:
          format: double
          type: number
        longitude:
          format: double
          type: number
      required:
      - latitude
      - longitude
      type: object
    PrivacyConfig:
      properties:
        callback_url:
          description: The privacy policy.
          maxLength: 2048
          type:
          - string
          - 'null'
        notice:
          $ref: '#/components/schemas/PrivacyNotice'
        text:
          maxLength: 10000
          type:
          - string
          - 'null'
      required:
      - notice
      - text
      - callback_url
      type: object
    PrivacyNotice:
      description: When the SDK explains itself before it asks for a permission.
      enum:
      - automatic
      - always
      - never
      type: string
      x-enum-varnames:
      - AUTOMATIC
      - PRIVACY_NOTICE_ALWAYS
      - NEVER
    Problems:
      additionalProperties:
        items:
          type: string
        type: array
      description: What is wrong with a request, keyed by dotted path.
      example:
        name:
        - Send a name of 1 to 255 characters.
      propertyNames:
        type: string
      type: object
    PulledNotifications:
      properties:
        data:
          items:
            $ref: '#/components/schemas/DeviceNotification'
          type: array
      required:
      - data
      type: object
    Push:
      properties:
        apns:
          $ref: '#/components/schemas/ApnsPayload'
        notification:
          $ref: '#/components/schemas/DeviceNotification'
      required:
      - notification
      - apns
      type: object
    PushConfig:
      properties:
        push_token_registered:
          type: boolean
      required:
      - push_token_registered
      type: object
    Question:
      properties:
        choices:
          items:
            $ref: '#/components/schemas/Choice'
          type: array
        id:
          type: string
        required:
          type: boolean
        text:
          type: string
        type:
          $ref: '#/components/schemas/QuestionType'
      required:
      - id
      - text
      - type
      - required
      - choices
      type: object
    QuestionInput:
      properties:
        choices:
          description: 2 to 50 for `single_choice` and `multiple_choice`; none for the other types.
          items:
            $ref: '#/components/schemas/ChoiceInput'
          maxItems: 50
          type:
          - array
          - 'null'
        id:
          description: Generated if absent.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        required:
          description: Default false.
          type:
          - boolean
          - 'null'
        text:
          maxLength: 2000
          minLength: 1
          type: string
        type:
          $ref: '#/components/schemas/QuestionType'
      required:
      - text
      - type
      type: object
    QuestionType:
      enum:
      - open_ended
      - single_choice
      - multiple_choice
      - rating
      - boolean
      - number
      - slider
      type: string
    QuietHours:
      description: When nothing is shown, in the device's time zone. The span may cross midnight.
      properties:
        end:
          example: 07:00
          pattern: ^([01][0-9]|2[0-3]):[0-5][0-9]$
          type: string
        start:
          example: 22:00
          pattern: ^([01][0-9]|2[0-3]):[0-5][0-9]$
          type: string
      required:
      - start
      - end
      type: object
    RedeemedCode:
      properties:
        workspace:
          $ref: '#/components/schemas/WorkspaceConfig'
      required:
      - workspace
      type: object
    RedeemedCodeResponse:
      properties:
        data:
          $ref: '#/components/schemas/RedeemedCode'
      required:
      - data
      type: object
    ReportedEvent:
      properties:
        data:
          additionalProperties: {}
          description: As it was sent. A crossing has `location_id`, `latitude`, `longitude` and `accuracy_meters`.
          propertyNames:
            type: string
          type: object
        device_id:
          format: uuid
          type: string
        id:
          description: Unique for its device.
          type: string
        name:
          description: Of a `custom` event.
          type:
          - string
          - 'null'
        notification_id:
          format: uuid
          type:
          - string
          - 'null'
        occurred_at:
          description: As the phone said.
          format: date-time
          type: string
        received_at:
          description: On the workspace's clock.
          format: date-time
          type: string
        type:
          description: A type of event, or `geofence.enter` or `geofence.exit`.
          example: custom
          type: string
      required:
      - id
      - device_id
      - type
      - name
      - notification_id
      - data
      - occurred_at
      - received_at
      type: object
    ReportedEventList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/ReportedEvent'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    ResetInput:
      example: {}
      properties:
        from:
          description: The id or name of a workspace whose data it is to have, in place of none.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
      type: object
    Scope:
      enum:
      - campaigns:read
      - campaigns:write
      - locations:read
      - locations:write
      - control
      type: string
    SdkConfig:
      properties:
        log_level:
          $ref: '#/components/schemas/SdkLogLevel'
        minimum_version:
          description: An older SDK does nothing but ask for its configuration.
          example: 5.3.0
          maxLength: 64
          minLength: 1
          type:
          - string
          - 'null'
      required:
      - minimum_version
      - log_level
      type: object
    SdkLogLevel:
      enum:
      - error
      - warning
      - info
      - debug
      type: string
    SegmentsInput:
      example:
        segments:
        - members
      properties:
        segments:
          description: The first 100 count, each cut to 255 characters.
          items:
            type: string
          type: array
      required:
      - segments
      type: object
    Shape:
      enum:
      - circle
      - polygon
      type: string
      x-enum-varnames:
      - CIRCLE
      - SHAPE_POLYGON
    Snapshot:
      description: A workspace's locations, campaigns and notifications. An item with no `id` gets one.
      example:
        campaigns:
        - location_tags:
          - stores
          name: Welcome
          notifications:
          - headline: Hello
          published: true
        locations:
        - geometry:
            coordinates:
            - -1.5436
            - 53.7974
            type: Point
          name: Leeds
          tags:
          - stores
        version: 1
      properties:
        campaigns:
          items:
            $ref: '#/components/schemas/SnapshotCampaign'
          type: array
        locations:
          items:
            $ref: '#/components/schemas/SnapshotLocation'
          type: array
        version:
          format: int32
          maximum: 1
          minimum: 1
          type: integer
      required:
      - version
      type: object
    SnapshotCampaign:
      properties:
        description:
          maxLength: 2000
          type:
          - string
          - 'null'
        ends_at:
          format: date-time
          type:
          - string
          - 'null'
        id:
          format: uuid
          type:
          - string
          - 'null'
        location_ids:
          description: Geofence campaigns only.
          items:
            format: uuid
            type: string
          maxItems: 1000
          type:
          - array
          - 'null'
        location_tags:
          description: The campaign also covers every location with one of these tags.
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
        name:
          description: Unique in the workspace, ignoring case and Unicode normal form.
          maxLength: 255
          minLength: 1
          type: string
        notifications:
          items:
            $ref: '#/components/schemas/SnapshotNotification'
          type:
          - array
          - 'null'
        published:
          description: Default false.
          type:
          - boolean
          - 'null'
        quiet_hours:
          oneOf:
          - $ref: '#/components/schemas/QuietHours'
          - type: 'null'
        segments:
          description: Empty means every device.
          items:
            type: string
          maxItems: 100
          type:
          - array
          - 'null'
        starts_at:
          format: date-time
          type:
          - string
          - 'null'
        type:
          oneOf:
          - $ref: '#/components/schemas/CampaignType'
            description: Default `geofence`. Fixed once created.
          - type: 'null'
      required:
      - name
      type: object
    SnapshotLocation:
      properties:
        external_id:
          description: Your own id for the place. Unique in the workspace, and case-sensitive.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        geometry:
          $ref: '#/components/schemas/Geometry'
        id:
          format: uuid
          type:
          - string
          - 'null'
        metadata:
          additionalProperties: {}
          description: Any object of up to 64 KiB.
          propertyNames:
            type: string
          type:
          - object
          - 'null'
        name:
          maxLength: 255
          minLength: 1
          type: string
        radius_meters:
          description: For a Point only. Default 100.
          format: int32
          maximum: 100000
          minimum: 10
          type:
          - integer
          - 'null'
        tags:
          items:
            type: string
          maxItems: 20
          type:
          - array
          - 'null'
      required:
      - name
      - geometry
      type: object
    SnapshotNotification:
      properties:
        body:
          maxLength: 2000
          type:
          - string
          - 'null'
        cooldown_seconds:
          description: The least time between two showings on one device. Default 86,400.
          format: int64
          maximum: 1000000000
          minimum: 0
          type:
          - integer
          - 'null'
        cta:
          oneOf:
          - $ref: '#/components/schemas/Cta'
          - type: 'null'
        headline:
          maxLength: 255
          minLength: 1
          type: string
        id:
          format: uuid
          type:
          - string
          - 'null'
        max_triggers:
          description: 'The most showings on one device. Default: no cap.'
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        media:
          oneOf:
          - $ref: '#/components/schemas/Media'
          - type: 'null'
        send_at:
          description: Push campaigns only. Null means as soon as the campaign is active.
          format: date-time
          type:
          - string
          - 'null'
        survey:
          oneOf:
          - $ref: '#/components/schemas/SurveyInput'
          - type: 'null'
        trigger:
          oneOf:
          - $ref: '#/components/schemas/Trigger'
            description: Geofence campaigns only. Default `enter`.
          - type: 'null'
        type:
          oneOf:
          - $ref: '#/components/schemas/NotificationType'
            description: Default `message`. A survey needs `survey`; a message has none.
          - type: 'null'
      required:
      - headline
      type: object
    SnapshotReport:
      properties:
        campaigns:
          minimum: 0
          type: integer
        locations:
          minimum: 0
          type: integer
        notifications:
          minimum: 0
          type: integer
      required:
      - locations
      - campaigns
      - notifications
      type: object
    SnapshotReportResponse:
      properties:
        data:
          $ref: '#/components/schemas/SnapshotReport'
      required:
      - data
      type: object
    Survey:
      properties:
        questions:
          items:
            $ref: '#/components/schemas/Question'
          type: array
      required:
      - questions
      type: object
    SurveyAnswer:
      properties:
        question_id:
          type: string
        value:
          description: |-
            By the question's type: a choice's id, a list of them, 1 to 5 for `rating`, 0 to 10 for `slider`, a number,
            a boolean, or text. Null passes the question over.
      required:
      - question_id
      type: object
    SurveyInput:
      example:
        questions:
        - text: How was your visit?
          type: rating
      properties:
        questions:
          items:
            $ref: '#/components/schemas/QuestionInput'
          maxItems: 50
          minItems: 1
          type: array
      required:
      - questions
      type: object
    SyncConfig:
      properties:
        config_refresh_seconds:
          format: int32
          maximum: 604800
          minimum: 60
          type: integer
        max_events_per_request:
          format: int32
          maximum: 100
          minimum: 1
          type: integer
        pull_jitter_seconds:
          description: The SDK waits at most 10 of them.
          format: int32
          maximum: 3600
          minimum: 0
          type: integer
      required:
      - config_refresh_seconds
      - max_events_per_request
      - pull_jitter_seconds
      type: object
    TestDevice:
      properties:
        code:
          description: 'While it is pending: what the SDK prints, so that a tester can find it in the list. It approves nothing.'
          example: H4T-9WD
          type:
          - string
          - 'null'
        status:
          $ref: '#/components/schemas/ApprovalStatus'
      required:
      - status
      - code
      type: object
    TestDeviceCode:
      description: Approves the first device that sends it, which may send it again.
      properties:
        code:
          example: 8FJ2K-QW7MC
          type: string
        expires_at:
          format: date-time
          type: string
      required:
      - code
      - expires_at
      type: object
    TestDeviceCodeResponse:
      properties:
        data:
          $ref: '#/components/schemas/TestDeviceCode'
      required:
      - data
      type: object
    TestDeviceInput:
      example:
        code: 8FJ2K-QW7MC
      properties:
        code:
          description: From the control API, in either case.
          type: string
      required:
      - code
      type: object
    Token:
      description: What a token may do. Its text is signed when it is made, and is never stored.
      properties:
        created_at:
          format: date-time
          type: string
        expires_at:
          description: On the workspace's clock.
          format: date-time
          type:
          - string
          - 'null'
        id:
          format: uuid
          type: string
        name:
          example: read-only
          type:
          - string
          - 'null'
        scopes:
          items:
            $ref: '#/components/schemas/Scope'
          type: array
      required:
      - id
      - name
      - scopes
      - expires_at
      - created_at
      type: object
    TokenInput:
      example:
        name: read-only
        scopes:
        - campaigns:read
      properties:
        expires_in_seconds:
          description: 'On the workspace''s clock. Default: never.'
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        name:
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        scopes:
          description: 'Default: all but `control`, which opens the control API and the console for this workspace.'
          items:
            $ref: '#/components/schemas/Scope'
          maxItems: 100
          minItems: 1
          type:
          - array
          - 'null'
      type: object
    TokenList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Token'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    TrackingMode:
      enum:
      - zone
      - always
      type: string
      x-enum-varnames:
      - ZONE
      - TRACKING_MODE_ALWAYS
    Trigger:
      enum:
      - enter
      - exit
      type: string
    Usage:
      properties:
        campaigns:
          format: int64
          type: integer
        locations:
          format: int64
          type: integer
        published_campaigns:
          format: int64
          type: integer
      required:
      - campaigns
      - published_campaigns
      - locations
      type: object
    Warning:
      description: Something that did not stop an import, but may not be what was meant.
      properties:
        code:
          example: missing_external_id
          type: string
        count:
          description: How many locations, or parameters, it is about.
          minimum: 0
          type: integer
        message:
          type: string
      required:
      - code
      - count
      - message
      type: object
    Workspace:
      properties:
        auto_approve_devices:
          type: boolean
        created_at:
          format: date-time
          type: string
        device_config:
          $ref: '#/components/schemas/DeviceSettings'
        environment:
          $ref: '#/components/schemas/Environment'
        expires_at:
          description: When the workspace is deleted, in real time.
          format: date-time
          type:
          - string
          - 'null'
        expires_in_seconds:
          description: The real time that is left.
          format: int64
          type:
          - integer
          - 'null'
        id:
          format: uuid
          type: string
        idempotency_wait_seconds:
          format: double
          type: number
        limits:
          $ref: '#/components/schemas/Limits'
        name:
          example: checkout-tests
          type: string
        protected:
          type: boolean
        sdk_key:
          description: The public key that a mobile SDK installs with.
          type: string
        strict_idempotency:
          type: boolean
      required:
      - id
      - name
      - limits
      - strict_idempotency
      - idempotency_wait_seconds
      - protected
      - environment
      - sdk_key
      - auto_approve_devices
      - device_config
      - expires_at
      - created_at
      - expires_in_seconds
      type: object
    WorkspaceConfig:
      properties:
        environment:
          $ref: '#/components/schemas/Environment'
        test_device:
          oneOf:
          - $ref: '#/components/schemas/TestDevice'
            description: Null in production.
          - type: 'null'
      required:
      - environment
      - test_device
      type: object
    WorkspaceInput:
      example:
        expires_in_seconds: 3600
        limits:
          max_campaigns: 5
        name: checkout-tests
      properties:
        auto_approve_devices:
          description: Default true.
          type:
          - boolean
          - 'null'
        demo:
          description: 'On create only: fill the workspace with a few invented stores and campaigns.'
          type:
          - boolean
          - 'null'
        device_config:
          oneOf:
          - $ref: '#/components/schemas/DeviceSettingsInput'
            description: What the SDKs get from `/config`. Only the settings that are named change.
          - type: 'null'
        environment:
          oneOf:
          - $ref: '#/components/schemas/Environment'
            description: On create only. Default `sandbox`.
          - type: 'null'
        expires_in_seconds:
          description: Delete the workspace after this much real time.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        from:
          description: 'On create only: the id or name of a workspace to copy, with its data, ids, time and behaviour settings.'
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        idempotency_wait_seconds:
          description: How long a retry waits for the first request with its key, before the 409. Default 10.
          format: double
          maximum: 120
          minimum: 0
          type:
          - number
          - 'null'
        limits:
          oneOf:
          - $ref: '#/components/schemas/Limits'
          - type: 'null'
        name:
          description: Unique. Generated if absent.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        now:
          description: 'On create only: where the clock starts.'
          format: date-time
          type:
          - string
          - 'null'
        protected:
          description: Refuse reset, delete, clock moves and the loading of a snapshot. Default false.
          type:
          - boolean
          - 'null'
        sdk_key:
          description: On create only. Generated if absent.
          maxLength: 255
          minLength: 16
          type:
          - string
          - 'null'
        strict_idempotency:
          description: Answer 422 when a key comes back with a different body. Default false.
          type:
          - boolean
          - 'null'
      type: object
    WorkspaceList:
      properties:
        data:
          items:
            $ref: '#/components/schemas/Workspace'
          type: array
        meta:
          $ref: '#/components/schemas/PageMeta'
      required:
      - data
      - meta
      type: object
    WorkspacePatch:
      description: A field that is left out stays, `null` restores its default, and a list or object is replaced whole.
      example:
        expires_in_seconds: 3600
        limits:
          max_campaigns: 5
        name: checkout-tests
      properties:
        auto_approve_devices:
          description: Default true.
          type:
          - boolean
          - 'null'
        device_config:
          oneOf:
          - $ref: '#/components/schemas/DeviceSettingsInput'
            description: What the SDKs get from `/config`. Only the settings that are named change.
          - type: 'null'
        expires_in_seconds:
          description: Delete the workspace after this much real time.
          format: int64
          maximum: 1000000000
          minimum: 1
          type:
          - integer
          - 'null'
        idempotency_wait_seconds:
          description: How long a retry waits for the first request with its key, before the 409. Default 10.
          format: double
          maximum: 120
          minimum: 0
          type:
          - number
          - 'null'
        limits:
          oneOf:
          - $ref: '#/components/schemas/Limits'
          - type: 'null'
        name:
          description: Unique. Generated if absent.
          maxLength: 255
          minLength: 1
          type:
          - string
          - 'null'
        protected:
          description: Refuse reset, delete, clock moves and the loading of a snapshot. Default false.
          type:
          - boolean
          - 'null'
        strict_idempotency:
          description: Answer 422 when a key comes back with a different body. Default false.
          type:
          - boolean
          - 'null'
      type: object
    WorkspaceResponse:
      properties:
        data:
          $ref: '#/components/schemas/Workspace'
      required:
      - data
      type: object
  securitySchemes:
    adminToken:
      description: '`bubbl-server admin-token` prints it. A token with the scope `control` will do for its own workspace and its copies.'
      scheme: bearer
      type: http
    apiToken:
      description: '`bubbl-server token` prints one.'
      scheme: bearer
      type: http
    deviceKeyId:
      description: The `key_id` that the install answered with.
      in: header
      name: X-Bubbl-Key-Id
      type: apiKey
    deviceSignature:
      description: 'The HMAC-SHA256 under the device''s `secret`, in lower-case hex, of five parts joined by line feeds: the method, the path without its first slash, the query ordered by name and percent-encoded as in RFC 3986, the timestamp, and the body.'
      in: header
      name: X-Bubbl-Signature
      type: apiKey
    deviceTimestamp:
      description: Unix seconds, within 300 of real time.
      in: header
      name: X-Bubbl-Timestamp
      type: apiKey
