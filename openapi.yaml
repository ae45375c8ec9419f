# Generated from src/http/spec. To update it: UPDATE_OPENAPI=1 cargo test --test openapi
openapi: 3.1.0
info:
  title: crossrun
  description: |-
    Exact solvers for Battleship placement (HDU 5093) and Kakuro, both the newspaper kind and the kind with repeats (HDU 3338).

    The body is the puzzle and the query string holds the options. A body that starts with `{` or `[` is JSON and any other is text, whatever its Content-Type. Rows and columns count from 0, top left. Gzip works both ways, and every reply has an `X-Request-Id`. Later versions may add fields and error codes.
  license:
    name: MIT OR Apache-2.0
  version: 0.1.0
servers:
- url: .
paths:
  /battleship:
    post:
      tags:
      - battleship
      summary: Place as many ships as possible
      description: No two ships may share a row or column unless an iceberg lies between them (HDU 5093). JSON in gives JSON. Text may hold many boards, and gives one count a line.
      operationId: solve_battleship
      parameters:
      - name: format
        in: query
        description: The form of the answer. By default JSON in gives JSON, and text gives the judge's output
        required: false
        schema:
          type: string
          enum:
          - json
          - text
          - svg
      - name: include
        in: query
        description: 'More about the answer: a proof that it is best, whether it is unique, what all answers share, the grid as it was read'
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: draw
        in: query
        description: 'What the picture shows: the answer, another where there is one, or the grid as written, neither checked nor solved. It implies format=svg'
        required: false
        schema:
          type: string
          enum:
          - answer
          - alternative
          - puzzle
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleshipPuzzle'
            examples:
              board:
                value:
                  grid:
                  - '**#*'
                  - o*o*
                  - '*#**'
              fixed ship:
                value:
                  grid:
                  - - '*'
                    - S
                    - '#'
                    - '*'
                  - - '*'
                    - '*'
                    - o
                    - '*'
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  2
                  3 4
                  **#*
                  o*o*
                  *#**
                  1 3
                  *#*
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipAnswer'
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /battleship/batch:
    post:
      tags:
      - battleship
      summary: Solve many boards
      description: Answers come in order. A board that is bad or out of time spoils only its own item.
      operationId: solve_battleship_batch
      parameters:
      - name: format
        in: query
        description: The form of the answer, which is always JSON here
        required: false
        schema:
          type: string
          enum:
          - json
      - name: include
        in: query
        description: 'More about the answer: a proof that it is best, whether it is unique, what all answers share, the grid as it was read'
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleshipPuzzles'
            examples:
              boards:
                value:
                - grid:
                  - '**#*'
                  - o*o*
                - grid:
                  - '*#*'
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  2
                  3 4
                  **#*
                  o*o*
                  *#**
                  1 3
                  *#*
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipBatch'
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /battleship/check:
    post:
      tags:
      - battleship
      summary: Check a placement
      description: Tells whether it keeps the rules, and whether any placement has more ships.
      operationId: check_battleship
      parameters:
      - name: format
        in: query
        description: The form of the answer, which is always JSON here
        required: false
        schema:
          type: string
          enum:
          - json
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
          maxLength: 1
          minLength: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Placement'
            examples:
              best:
                value:
                  grid:
                  - '*#*'
                  placements:
                  - col: 0
                    row: 0
                  - col: 2
                    row: 0
              ships in sight:
                value:
                  grid:
                  - '*o*'
                  placements:
                  - col: 0
                    row: 0
                  - col: 2
                    row: 0
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipCheck'
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /kakuro:
    post:
      tags:
      - kakuro
      summary: Fill a Kakuro
      description: 'Every run must add up to its clue: without repeats as in newspapers, or with them as in HDU 3338. A puzzle without a solution is an answer too, with a conflict. JSON in gives JSON. Text may hold many puzzles, and gives the judge''s output.'
      operationId: solve_kakuro
      parameters:
      - name: rules
        in: query
        description: Whether a digit may repeat in a run. The default, auto, gives a classic fill where there is one
        required: false
        schema:
          type: string
          enum:
          - auto
          - classic
          - repeats
      - name: format
        in: query
        description: The form of the answer. By default JSON in gives JSON, and text gives the judge's output
        required: false
        schema:
          type: string
          enum:
          - json
          - text
          - svg
      - name: include
        in: query
        description: 'More about the answer: a proof that it is best, whether it is unique, what all answers share, the grid as it was read'
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: draw
        in: query
        description: 'What the picture shows: the answer, another where there is one, or the grid as written, neither checked nor solved. It implies format=svg'
        required: false
        schema:
          type: string
          enum:
          - answer
          - alternative
          - puzzle
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KakuroPuzzle'
            examples:
              classic:
                value:
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
              clues as objects:
                value:
                  grid:
                  - - '#'
                    - down: 4
                    - down: 6
                  - - across: 3
                    - 1
                    - .
                  - - across: 7
                    - .
                    - .
              no solution:
                value:
                  grid:
                  - '# 4\ 7\'
                  - \3 . .
                  - \7 . .
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  3 3
                  XXXXXXX 004\XXX 006\XXX
                  XXX\003 ....... .......
                  XXX\007 ....... .......
                  2 3
                  XXXXXXX 009\XXX 009\XXX
                  XXX\018 ....... .......
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Crossrun-Fallback:
              schema:
                type: string
              description: 'With text and SVG: why a case was filled with repeats.'
            Crossrun-Rules:
              schema:
                type: string
              description: 'With text and SVG: the rules that were applied.'
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroAnswer'
            text/plain:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /kakuro/batch:
    post:
      tags:
      - kakuro
      summary: Fill many Kakuros
      description: Answers come in order. A puzzle that is bad or out of time spoils only its own item.
      operationId: solve_kakuro_batch
      parameters:
      - name: rules
        in: query
        description: Whether a digit may repeat in a run. The default, auto, gives a classic fill where there is one
        required: false
        schema:
          type: string
          enum:
          - auto
          - classic
          - repeats
      - name: format
        in: query
        description: The form of the answer, which is always JSON here
        required: false
        schema:
          type: string
          enum:
          - json
      - name: include
        in: query
        description: 'More about the answer: a proof that it is best, whether it is unique, what all answers share, the grid as it was read'
        required: false
        schema:
          type: array
          items:
            type: string
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KakuroPuzzles'
            examples:
              puzzles:
                value:
                - grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
                - grid:
                  - '# 9\ 9\'
                  - \18 . .
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  3 3
                  XXXXXXX 004\XXX 006\XXX
                  XXX\003 ....... .......
                  XXX\007 ....... .......
                  2 3
                  XXXXXXX 009\XXX 009\XXX
                  XXX\018 ....... .......
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroBatch'
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /kakuro/check:
    post:
      tags:
      - kakuro
      summary: Check a fill
      description: 'The fill may be partial: `valid` then means that no rule is broken so far.'
      operationId: check_kakuro
      parameters:
      - name: rules
        in: query
        description: Whether a digit may repeat in a run
        required: true
        schema:
          type: string
          enum:
          - classic
          - repeats
        example: classic
      - name: format
        in: query
        description: The form of the answer, which is always JSON here
        required: false
        schema:
          type: string
          enum:
          - json
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Fill'
            examples:
              right:
                value:
                  digits:
                  - - null
                    - null
                    - null
                  - - null
                    - 9
                    - 8
                  - - null
                    - 7
                    - 3
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroCheck'
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /kakuro/judge:
    post:
      tags:
      - kakuro
      summary: Judge an output for HDU 3338
      description: A Kakuro may have many right fills, so an output cannot be compared with a model answer. This checks each case.
      operationId: judge_kakuro
      parameters:
      - name: rules
        in: query
        description: Whether a digit may repeat in a run. The default is repeats, as in HDU 3338
        required: false
        schema:
          type: string
          enum:
          - classic
          - repeats
      - name: format
        in: query
        description: The form of the answer, which is always JSON here
        required: false
        schema:
          type: string
          enum:
          - json
      - name: timeout_ms
        in: query
        description: The time limit in milliseconds
        required: false
        schema:
          type: integer
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Submission'
            examples:
              accepted:
                value:
                  input: |
                    2 3
                    XXXXXXX 009\XXX 009\XXX
                    XXX\018 ....... .......
                  output: |
                    _ _ _
                    _ 9 9
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroJudgement'
        '400':
          $ref: '#/components/responses/BadRequest'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/ContentTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/UnprocessableContent'
        '500':
          $ref: '#/components/responses/InternalServerError'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
        '504':
          $ref: '#/components/responses/GatewayTimeout'
  /healthz:
    get:
      tags:
      - service
      summary: Liveness, with the version
      operationId: get_health
      responses:
        '200':
          description: Liveness, with the version
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      tags:
      - service
      summary: 'Readiness: 503 once it is shutting down'
      operationId: get_readiness
      responses:
        '200':
          description: 'Readiness: 503 once it is shutting down'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          $ref: '#/components/responses/ServiceUnavailable'
  /metrics:
    get:
      tags:
      - service
      summary: Metrics for Prometheus, as OpenMetrics to those who accept it
      operationId: get_metrics
      responses:
        '200':
          description: Metrics for Prometheus, as OpenMetrics to those who accept it
          content:
            text/plain:
              schema:
                type: string
  /openapi.yaml:
    get:
      tags:
      - service
      summary: This document
      operationId: get_spec
      responses:
        '200':
          description: This document
          content:
            text/yaml:
              schema: {}
components:
  schemas:
    BattleshipAnswer:
      type: object
      description: A best placement.
      required:
      - status
      - count
      - placements
      - timing
      properties:
        status:
          type: string
          enum:
          - solved
        count:
          type: integer
          description: How many ships there are, fixed ones included.
          minimum: 0
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The ships, in reading order.
        proof:
          type: array
          items:
            $ref: '#/components/schemas/Run'
          description: One run for each added ship. They cover all sea that no fixed ship sees, so no placement has more.
        unique:
          type: boolean
          description: Whether this is the only best placement.
        alternative:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: Another best placement, where `unique` is false.
        forced:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The ships that are in every best placement.
        grid:
          type: array
          items:
            type: string
          description: The board as it was read, in the default symbols.
        incomplete:
          type: array
          items:
            $ref: '#/components/schemas/Include'
          description: What was asked for, but left out because time ran out.
        timing:
          $ref: '#/components/schemas/Timing'
    BattleshipBatch:
      type: object
      required:
      - results
      - failed
      - timing
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BattleshipItem'
          description: An answer or an error for each board, in order.
        failed:
          type: integer
          description: How many of them are errors.
          minimum: 0
        timing:
          $ref: '#/components/schemas/Timing'
    BattleshipCheck:
      allOf:
      - $ref: '#/components/schemas/PlacementReport'
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
      description: The verdict on a placement.
    BattleshipGrid:
      oneOf:
      - type: array
        items:
          $ref: '#/components/schemas/BattleshipRow'
      - type: string
        description: Rows with line breaks between them.
      description: '`*` is sea, `o` floating ice, `#` an iceberg and `S` a ship that is already placed.'
    BattleshipItem:
      oneOf:
      - $ref: '#/components/schemas/BattleshipAnswer'
      - $ref: '#/components/schemas/FailedItem'
    BattleshipPuzzle:
      type: object
      required:
      - grid
      properties:
        grid:
          $ref: '#/components/schemas/BattleshipGrid'
      additionalProperties: false
    BattleshipPuzzles:
      type: array
      items:
        $ref: '#/components/schemas/BattleshipPuzzle'
    BattleshipRow:
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/Symbol'
      description: A string of symbols, or an array of them.
    Cell:
      type: object
      description: A place in a grid. Rows and columns count from 0, top left.
      required:
      - row
      - col
      properties:
        row:
          type: integer
          description: From 0 at the top.
          minimum: 0
        col:
          type: integer
          description: From 0 at the left.
          minimum: 0
      additionalProperties: false
    Clue:
      type: object
      description: One side of a clue cell.
      required:
      - row
      - col
      - direction
      - sum
      properties:
        row:
          type: integer
          description: The row of the clue cell.
          minimum: 0
        col:
          type: integer
          description: The column of the clue cell.
          minimum: 0
        direction:
          $ref: '#/components/schemas/Direction'
          description: The way that its run goes.
        sum:
          type: integer
          format: int32
          description: What its run must add up to.
          minimum: 0
    Code:
      type: string
      description: The kind of an error. Later versions may add codes.
      enum:
      - malformed_body
      - invalid_option
      - not_found
      - method_not_allowed
      - not_acceptable
      - request_timeout
      - too_large
      - unsupported_media_type
      - invalid_puzzle
      - internal
      - overloaded
      - deadline_exceeded
    Conflict:
      type: object
      description: Why a puzzle has no solution.
      required:
      - message
      - clues
      properties:
        message:
          type: string
          description: The contradiction in plain words, on one line.
        clues:
          type: array
          items:
            $ref: '#/components/schemas/Clue'
          description: Clues that cannot all be met, even with every other clue erased, in reading order.
        minimal:
          type:
          - boolean
          - 'null'
          description: 'Under classic rules: whether it was shown that no clue can be dropped.'
    Direction:
      type: string
      description: The way that a run goes.
      enum:
      - across
      - down
    FailedItem:
      type: object
      description: An item of a batch that has no answer.
      required:
      - status
      - error
      properties:
        status:
          type: string
          enum:
          - error
        error:
          $ref: '#/components/schemas/Problem'
    Fallback:
      type: object
      description: Why a fill with repeats was given in place of a classic one.
      required:
      - cause
      - message
      properties:
        cause:
          $ref: '#/components/schemas/FallbackCause'
          description: The reason, for programs.
        message:
          type: string
          description: The reason, for people, on one line of ASCII.
    FallbackCause:
      type: string
      description: What became of the search for a classic fill.
      enum:
      - unsolvable
      - undecided
    Fill:
      type: object
      required:
      - grid
      - digits
      properties:
        grid:
          $ref: '#/components/schemas/KakuroGrid'
        digits:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
          description: A digit for each filled blank, and null for every other cell.
      additionalProperties: false
    FillReport:
      allOf:
      - $ref: '#/components/schemas/Violations'
        description: What it breaks.
      - type: object
        required:
        - valid
        - complete
        properties:
          valid:
            type: boolean
            description: Whether it breaks no rule so far.
          complete:
            type: boolean
            description: Whether every blank is filled.
      description: The verdict on a fill.
    Health:
      type: object
      required:
      - status
      - version
      properties:
        status:
          type: string
          description: Always `ok`.
        version:
          type: string
          description: The version of crossrun.
    Include:
      type: string
      description: Something more that a reply can hold.
      enum:
      - proof
      - unique
      - forced
      - grid
    KakuroAnswer:
      type: object
      description: A fill, or the reason that there is none.
      required:
      - status
      - rules
      - timing
      properties:
        status:
          type: string
          enum:
          - solved
          - unsolvable
        rules:
          $ref: '#/components/schemas/Rules'
        fallback:
          $ref: '#/components/schemas/Fallback'
        digits:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
              minimum: 0
          description: The fill of a solved puzzle, with null for each block and clue.
        conflict:
          $ref: '#/components/schemas/Conflict'
        unclued_runs:
          type: integer
          description: How many runs have no clue, where there are any. They may have any sum.
          minimum: 0
        unique:
          type: boolean
          description: Whether this is the only fill under these rules.
        alternative:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
              minimum: 0
          description: Another fill, where `unique` is false.
        forced:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
              minimum: 0
          description: Like `digits`, with null where solutions differ.
        grid:
          type: array
          items:
            type: string
          description: The puzzle as it was read, in short tokens.
        incomplete:
          type: array
          items:
            $ref: '#/components/schemas/Include'
          description: What was asked for, but left out because time ran out.
        timing:
          $ref: '#/components/schemas/Timing'
    KakuroBatch:
      type: object
      required:
      - results
      - failed
      - timing
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/KakuroItem'
          description: An answer or an error for each puzzle, in order.
        failed:
          type: integer
          description: How many of them are errors.
          minimum: 0
        timing:
          $ref: '#/components/schemas/Timing'
    KakuroCell:
      oneOf:
      - type: string
      - type: integer
        format: int32
        minimum: 0
      - $ref: '#/components/schemas/Sums'
      description: A token, a given, or a clue that needs no escaping.
    KakuroCheck:
      allOf:
      - $ref: '#/components/schemas/FillReport'
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
      description: The verdict on a fill.
    KakuroGrid:
      oneOf:
      - type: array
        items:
          $ref: '#/components/schemas/KakuroRow'
      - type: string
        description: Rows with line breaks between them, a puzz.link URL or a pzprv3 file.
      description: '`#` is a block, `.` a blank, a digit a given, and `down\across` a clue, with a missing side left empty.'
    KakuroItem:
      oneOf:
      - $ref: '#/components/schemas/KakuroAnswer'
      - $ref: '#/components/schemas/FailedItem'
    KakuroJudgement:
      type: object
      description: The verdict on an output for HDU 3338.
      required:
      - accepted
      - cases
      - timing
      properties:
        accepted:
          type: boolean
          description: Whether every case is valid and complete, with no output left over.
        message:
          type: string
          description: The first reason that it is not accepted.
        cases:
          type: array
          items:
            $ref: '#/components/schemas/FillReport'
          description: The verdict on each case. A true `no solution` is valid and complete.
        timing:
          $ref: '#/components/schemas/Timing'
    KakuroPuzzle:
      type: object
      required:
      - grid
      properties:
        grid:
          $ref: '#/components/schemas/KakuroGrid'
      additionalProperties: false
    KakuroPuzzles:
      type: array
      items:
        $ref: '#/components/schemas/KakuroPuzzle'
    KakuroRow:
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/KakuroCell'
      description: A string of tokens with spaces between them, or an array of cells.
    Placement:
      type: object
      required:
      - grid
      - placements
      properties:
        grid:
          $ref: '#/components/schemas/BattleshipGrid'
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The ships. Fixed ones may be left out.
      additionalProperties: false
    PlacementReport:
      allOf:
      - $ref: '#/components/schemas/Violations'
        description: What it breaks.
      - type: object
        required:
        - valid
        - optimal
        - count
        - best
        properties:
          valid:
            type: boolean
            description: Whether it breaks no rule.
          optimal:
            type: boolean
            description: Whether it is valid and no placement has more ships.
          count:
            type: integer
            description: Its ships, with the fixed ones.
            minimum: 0
          best:
            type: integer
            description: The most ships that the board can hold.
            minimum: 0
      description: The verdict on a placement.
    Problem:
      type: object
      description: An error, in the form of RFC 9457.
      required:
      - title
      - status
      - code
      - detail
      properties:
        title:
          type: string
          description: The name of the HTTP status.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          minimum: 0
        code:
          $ref: '#/components/schemas/Code'
          description: The kind of error, for programs.
        detail:
          type: string
          description: The cause, the place and the mend, for people.
        row:
          type:
          - integer
          - 'null'
          description: The grid row at fault, from 0.
          minimum: 0
        col:
          type:
          - integer
          - 'null'
          description: The grid column at fault, from 0.
          minimum: 0
        line:
          type:
          - integer
          - 'null'
          description: The line of the body at fault, from 1.
          minimum: 0
    Rules:
      type: string
      description: Which kind of Kakuro is meant.
      enum:
      - classic
      - repeats
    Run:
      type: object
      description: A line of cells from one wall or edge to the next.
      required:
      - row
      - col
      - direction
      - length
      properties:
        row:
          type: integer
          description: The row of its first cell.
          minimum: 0
        col:
          type: integer
          description: The column of its first cell.
          minimum: 0
        direction:
          $ref: '#/components/schemas/Direction'
          description: The way that it goes.
        length:
          type: integer
          description: Its number of cells.
          minimum: 0
    Submission:
      type: object
      required:
      - input
      - output
      properties:
        input:
          type: string
          description: The judge's input.
        output:
          type: string
          description: The output to judge.
      additionalProperties: false
    Sums:
      type: object
      description: A side that is missing, null or 0 has no clue.
      properties:
        down:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        across:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
      additionalProperties: false
    Symbol:
      oneOf:
      - type: string
      - type: integer
        format: int32
        minimum: 0
      description: One symbol. Where the options make digits the symbols, it may be a number.
    Timing:
      type: object
      description: Times in milliseconds. The `Server-Timing` header holds the same.
      required:
      - queue_ms
      - parse_ms
      - solve_ms
      - total_ms
      properties:
        queue_ms:
          type: number
          format: double
          description: Waiting for a solver thread.
        parse_ms:
          type: number
          format: double
          description: From the body to the grid.
        solve_ms:
          type: number
          format: double
          description: From the grid to the answer.
        total_ms:
          type: number
          format: double
          description: All of these, and writing the reply.
    Violation:
      type: object
      description: One broken rule.
      required:
      - message
      - cells
      properties:
        message:
          type: string
          description: What is wrong, and where.
        cells:
          type: array
          items:
            $ref: '#/components/schemas/Cell'
          description: The cells at fault; the first 100, where there are more.
    Violations:
      type: object
      description: The rules that an answer breaks.
      required:
      - violations
      - total_violations
      properties:
        violations:
          type: array
          items:
            $ref: '#/components/schemas/Violation'
          description: The first 100.
        total_violations:
          type: integer
          description: How many there are, listed or not.
          minimum: 0
  responses:
    BadRequest:
      description: '`malformed_body` or `invalid_option`: the body or the query cannot be read.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    ContentTooLarge:
      description: '`too_large`: past a limit, which is named with its setting.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    GatewayTimeout:
      description: '`deadline_exceeded`: out of time.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    InternalServerError:
      description: '`internal`: a bug. The server goes on.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotAcceptable:
      description: '`not_acceptable`: the Accept header excludes every format on offer.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    RequestTimeout:
      description: '`request_timeout`: the body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    ServiceUnavailable:
      description: '`overloaded`: no room now, or shutting down.'
      headers:
        Retry-After:
          schema:
            type: string
          description: How many seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UnprocessableContent:
      description: '`invalid_puzzle`: the body is readable, but is not a puzzle.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UnsupportedMediaType:
      description: '`unsupported_media_type`: a Content-Encoding other than gzip.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
