# Generated. To update it: UPDATE_OPENAPI=1 cargo test --test openapi
openapi: 3.1.0
info:
  title: crossrun
  description: |
    Exact solvers for Battleship placement (HDU 5093) and Kakuro, both the newspaper kind and the kind with repeats (HDU 3338). It also makes, grades and explains puzzles.

    The body is the puzzle and the query string holds the options. A body that starts with `{` or `[` is JSON and any other is text, whatever its Content-Type. Rows and columns count from 0, top left. Gzip works both ways, and every reply has an `X-Request-Id`. Later versions may add fields and error codes.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.2.0
paths:
  /battleship:
    post:
      summary: Place as many ships as possible
      description: |-
        No two ships may share a row or column unless an iceberg lies between them (HDU 5093).

        This path takes text, `format` and `draw` too, as `/battleship/render` does.
      operationId: solve_battleship
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: include
        in: query
        description: |-
          More about the answer: a proof that it is best, whether it is unique, the ships that all
          answers share, the grid as it was read
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold.
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleshipPuzzle'
            examples:
              board:
                value:
                  grid:
                  - '*#*o'
                  - o*#*
              fixed ship:
                value:
                  id: 7
                  grid:
                  - - S
                    - '*'
                    - '#'
                    - '*'
                  - - '*'
                    - '*'
                    - o
                    - o
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipAnswer'
              examples:
                board:
                  value:
                    status: solved
                    count: 4
                    placements:
                    - row: 0
                      col: 0
                    - row: 0
                      col: 2
                    - row: 1
                      col: 1
                    - row: 1
                      col: 3
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                fixed ship:
                  value:
                    id: 7
                    status: solved
                    count: 3
                    placements:
                    - row: 0
                      col: 0
                    - row: 0
                      col: 3
                    - row: 1
                      col: 1
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /battleship/batch:
    post:
      summary: Solve many boards
      description: Answers come in order. A board that is bad or out of time spoils only its own item.
      operationId: solve_battleship_batch
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: include
        in: query
        description: |-
          More about the answer: a proof that it is best, whether it is unique, the ships that all
          answers share, the grid as it was read
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold.
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/BattleshipPuzzle'
            examples:
              boards:
                value:
                - grid:
                  - '*#*'
                - grid:
                  - '*?'
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  2
                  1 3
                  *#*
                  1 2
                  *o
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipBatch'
              examples:
                boards:
                  value:
                    results:
                    - status: solved
                      count: 2
                      placements:
                      - row: 0
                        col: 0
                      - row: 0
                        col: 2
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    - status: error
                      error:
                        title: Unprocessable Content
                        status: 422
                        code: invalid_puzzle
                        detail: 'the cell at row 0, column 1 is `?`: unknown symbol; write `*` for sea, `o` for ice, `#` for iceberg, `S` for ship, or rename sea, ice, iceberg and ship'
                        row: 0
                        col: 1
                    failed: 1
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                judge input:
                  value:
                    results:
                    - status: solved
                      count: 2
                      placements:
                      - row: 0
                        col: 0
                      - row: 0
                        col: 2
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    - status: solved
                      count: 1
                      placements:
                      - row: 0
                        col: 0
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    failed: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /battleship/check:
    post:
      summary: Check a placement
      description: Tells whether it keeps the rules, and whether any placement has more ships.
      operationId: check_battleship
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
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
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipCheck'
              examples:
                best:
                  value:
                    valid: true
                    optimal: true
                    count: 2
                    best: 2
                    violations: []
                    total_violations: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                ships in sight:
                  value:
                    valid: false
                    optimal: false
                    count: 2
                    best: 1
                    violations:
                    - message: the ships at row 0, column 0 and at row 0, column 2 see each other
                      cells:
                      - row: 0
                        col: 0
                      - row: 0
                        col: 2
                    total_violations: 1
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /battleship/generate:
    get:
      summary: Make a board
      description: |-
        It comes with its answer. Within a version, the same options give the same board.

        This path takes text, `format` and `draw` too, as `/battleship/generate/render` does.
      operationId: generate_battleship
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rows
        in: query
        description: 'The height of the board: 10 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: cols
        in: query
        description: 'The width of the board: 10 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: ice_share
        in: query
        description: 'The share of cells that are ice, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: iceberg_share
        in: query
        description: 'The share of cells that are icebergs, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: seed
        in: query
        description: Any text, such as a date. The same options give the same board. By default one is drawn
        required: false
        schema:
          type: string
      - name: count
        in: query
        description: How many boards. Over HTTP, several need format=text
        required: false
        schema:
          type: integer
          minimum: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleshipAnswer'
              examples:
                board:
                  description: rows=3&cols=4&seed=demo
                  value:
                    seed: demo
                    status: solved
                    count: 4
                    placements:
                    - row: 0
                      col: 0
                    - row: 0
                      col: 3
                    - row: 1
                      col: 1
                    - row: 2
                      col: 0
                    grid:
                    - '*o#*'
                    - '#*o*'
                    - '**oo'
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /kakuro:
    post:
      summary: Fill a Kakuro
      description: |-
        Every run must add up to its clue: without repeats as in newspapers, or with them as in
        HDU 3338. A puzzle without a solution is an answer too, with a conflict.

        This path takes text, `format` and `draw` too, as `/kakuro/render` does.
      operationId: solve_kakuro
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rules
        in: query
        description: |-
          Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
          grid gets its classic fill, or repeats if it is plainly of that kind
        required: false
        schema:
          type: string
          enum:
          - auto
          - classic
          - repeats
      - name: include
        in: query
        description: |-
          More about the answer: whether it is unique, the digits that all answers share, the grid as
          it was read, its difficulty, the steps that solve it, a puzz.link URL
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
            enum:
            - unique
            - forced
            - grid
            - difficulty
            - steps
            - link
            - proof
            - conflict
            - repairs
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
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroAnswer'
              examples:
                classic:
                  value:
                    status: solved
                    rules: classic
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
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                clues as objects:
                  value:
                    status: solved
                    rules: classic
                    digits:
                    - - null
                      - null
                      - null
                    - - null
                      - 1
                      - 2
                    - - null
                      - 3
                      - 4
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                no solution:
                  value:
                    status: unsolvable
                    rules: classic
                    conflict:
                      message: the totals differ by 1 (10 across, 11 down); 7 down at row 0, column 2 could be 6, or 7 across at row 2, column 0 could be 8, or 4 down at row 0, column 1 could be 3 (4 repairs found)
                      clues:
                      - row: 0
                        col: 1
                        direction: down
                        sum: 4
                      - row: 0
                        col: 2
                        direction: down
                        sum: 7
                      - row: 1
                        col: 0
                        direction: across
                        sum: 3
                      - row: 2
                        col: 0
                        direction: across
                        sum: 7
                      minimal: true
                      repairs:
                      - row: 0
                        col: 2
                        direction: down
                        sum: 7
                        to: 6
                        unique: true
                      - row: 2
                        col: 0
                        direction: across
                        sum: 7
                        to: 8
                        unique: true
                      - row: 0
                        col: 1
                        direction: down
                        sum: 4
                        to: 3
                        unique: false
                      - row: 1
                        col: 0
                        direction: across
                        sum: 3
                        to: 4
                        unique: false
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/batch:
    post:
      summary: Fill many Kakuros
      description: Answers come in order. A puzzle that is bad or out of time spoils only its own item.
      operationId: solve_kakuro_batch
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rules
        in: query
        description: |-
          Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
          grid gets its classic fill, or repeats if it is plainly of that kind
        required: false
        schema:
          type: string
          enum:
          - auto
          - classic
          - repeats
      - name: include
        in: query
        description: |-
          More about the answer: whether it is unique, the digits that all answers share, the grid as
          it was read, its difficulty, the steps that solve it, a puzz.link URL
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
            enum:
            - unique
            - forced
            - grid
            - difficulty
            - steps
            - link
            - proof
            - conflict
            - repairs
      requestBody:
        content:
          application/json:
            schema:
              type: array
              items:
                $ref: '#/components/schemas/KakuroPuzzle'
            examples:
              puzzles:
                value:
                - grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
                  id: a
                - grid:
                  - '# 9\ 8\'
                  - \17 . .
                  id: b
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                value: |
                  2 3
                  XXXXXXX 009\XXX 009\XXX
                  XXX\018 ....... .......
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroBatch'
              examples:
                puzzles:
                  value:
                    results:
                    - id: a
                      status: solved
                      rules: classic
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
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    - id: b
                      status: solved
                      rules: classic
                      digits:
                      - - null
                        - null
                        - null
                      - - null
                        - 9
                        - 8
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    failed: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                judge input:
                  value:
                    results:
                    - status: solved
                      rules: repeats
                      digits:
                      - - null
                        - null
                        - null
                      - - null
                        - 9
                        - 9
                      timing:
                        queue_ms: 0.0251
                        parse_ms: 0.0096
                        solve_ms: 0.008
                        total_ms: 0.0478
                    failed: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/check:
    post:
      summary: Check a fill
      description: 'The fill may be partial: `valid` then means that no rule is broken so far.'
      operationId: check_kakuro
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rules
        in: query
        description: Whether a digit may repeat in a run
        required: true
        schema:
          type: string
          description: Which kind of Kakuro is meant.
          enum:
          - classic
          - repeats
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Fill'
            examples:
              right:
                description: rules=classic
                value:
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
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
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroCheck'
              examples:
                right:
                  description: rules=classic
                  value:
                    valid: true
                    complete: true
                    violations: []
                    total_violations: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/judge:
    post:
      summary: Judge an output for HDU 3338
      description: |-
        A Kakuro may have many right fills, so an output cannot be compared with a model answer. This
        checks each case.
      operationId: judge_kakuro
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rules
        in: query
        description: Whether a digit may repeat in a run. The default is repeats, as in HDU 3338
        required: false
        schema:
          type: string
          description: Which kind of Kakuro is meant.
          enum:
          - classic
          - repeats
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
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroJudgement'
              examples:
                accepted:
                  value:
                    accepted: true
                    cases:
                    - valid: true
                      complete: true
                      violations: []
                      total_violations: 0
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/hint:
    post:
      summary: Give the next step
      description: |-
        For a classic Kakuro with one solution: the easiest digit that follows from `digits`, with its
        reason, or the entries that are wrong.
      operationId: hint_kakuro
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
              $ref: '#/components/schemas/Attempt'
            examples:
              first step:
                value:
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
              mistake:
                value:
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
                  digits:
                  - - null
                    - null
                    - null
                  - - null
                    - 8
                    - null
                  - - null
                    - null
                    - null
        required: true
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroHint'
              examples:
                first step:
                  value:
                    status: step
                    step:
                      row: 1
                      col: 1
                      digit: 9
                      level: easy
                      technique: digit_sets
                      clues:
                      - row: 0
                        col: 1
                        direction: down
                        sum: 16
                      - row: 1
                        col: 0
                        direction: across
                        sum: 17
                      message: The 17 across in two cells is 8+9, so r1c1 is 8 or 9. Then the 16 down in two cells is 7+9, so r1c1 is 9.
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
                mistake:
                  value:
                    status: mistake
                    wrong:
                    - row: 1
                      col: 1
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/generate:
    get:
      summary: Make a Kakuro
      description: |-
        It comes with its answer, and a classic one has no other. Within a version, the same options
        give the same puzzle.

        This path takes text, `format` and `draw` too, as `/kakuro/generate/render` does.
      operationId: generate_kakuro
      parameters:
      - name: format
        in: query
        description: The form of the answer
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
      - name: rows
        in: query
        description: 'The height of the grid, with its top row of clues: 11 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: cols
        in: query
        description: 'The width of the grid, with its left column of clues: 11 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: level
        in: query
        description: 'How hard a classic puzzle is: medium by default'
        required: false
        schema:
          type: string
          description: What a person needs to know. Each level includes those before it.
          enum:
          - easy
          - medium
          - hard
          - expert
      - name: rules
        in: query
        description: A classic puzzle with one solution, which is the default, or a solvable case of HDU 3338
        required: false
        schema:
          type: string
          description: Which kind of Kakuro is meant.
          enum:
          - classic
          - repeats
      - name: block_share
        in: query
        description: 'With repeats, the share of cells that are blocks, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: seed
        in: query
        description: Any text, such as a date. The same options give the same puzzle. By default one is drawn
        required: false
        schema:
          type: string
      - name: count
        in: query
        description: How many puzzles. Over HTTP, several need format=text
        required: false
        schema:
          type: integer
          minimum: 1
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KakuroAnswer'
              examples:
                puzzle:
                  description: rows=5&cols=5&level=easy&seed=demo
                  value:
                    seed: demo
                    status: solved
                    rules: classic
                    digits:
                    - - null
                      - null
                      - null
                      - null
                      - null
                    - - null
                      - null
                      - null
                      - 2
                      - 4
                    - - null
                      - null
                      - 1
                      - 3
                      - 2
                    - - null
                      - 3
                      - 4
                      - 1
                      - null
                    - - null
                      - 1
                      - 2
                      - null
                      - null
                    unique: true
                    difficulty:
                      level: easy
                      score: 1.364
                    grid:
                    - '# # # 6\ 6\'
                    - '# # 7\6 . .'
                    - '# 4\6 . . .'
                    - '\8 . . . #'
                    - '\3 . . # #'
                    timing:
                      queue_ms: 0.0251
                      parse_ms: 0.0096
                      solve_ms: 0.008
                      total_ms: 0.0478
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /healthz:
    get:
      summary: Liveness, with the version
      operationId: get_health
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: The answer.
      tags:
      - service
  /readyz:
    get:
      summary: 'Readiness: 503 once it is shutting down'
      operationId: get_readiness
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: The answer.
        '503':
          $ref: '#/components/responses/Problem503'
      tags:
      - service
  /metrics:
    get:
      summary: Metrics for Prometheus, as OpenMetrics to those who accept it
      operationId: get_metrics
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
          description: The answer.
      tags:
      - service
  /openapi.yaml:
    get:
      summary: This document
      operationId: get_spec
      responses:
        '200':
          content:
            text/yaml: {}
          description: The answer.
      tags:
      - service
  /battleship/render:
    post:
      summary: Place as many ships as possible, as text or SVG
      description: No two ships may share a row or column unless an iceberg lies between them (HDU 5093).
      operationId: solve_battleship_rendered
      parameters:
      - name: format
        in: query
        description: The form of the answer
        required: true
        schema:
          type: string
          enum:
          - text
          - svg
      - name: draw
        in: query
        description: |-
          What a picture shows: the answer, another where there is one, or the grid unsolved. It
          implies format=svg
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
      - name: include
        in: query
        description: |-
          More about the answer: a proof that it is best, whether it is unique, the ships that all
          answers share, the grid as it was read
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold.
            enum:
            - proof
            - unique
            - forced
            - grid
      - name: sea
        in: query
        description: The symbol for sea, in place of *
        required: false
        schema:
          type: string
      - name: ice
        in: query
        description: The symbol for floating ice, in place of o
        required: false
        schema:
          type: string
      - name: iceberg
        in: query
        description: 'The symbol for an iceberg, in place of #'
        required: false
        schema:
          type: string
      - name: ship
        in: query
        description: The symbol for a ship that is already placed, in place of S
        required: false
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleshipPuzzle'
            examples:
              picture:
                description: format=svg
                value:
                  grid:
                  - '*#*'
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                description: format=text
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
          content:
            text/plain:
              schema:
                type: string
              examples:
                judge input:
                  description: format=text
                  value: |
                    4
                    2
            image/svg+xml:
              schema:
                type: string
              examples:
                picture:
                  description: format=svg
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" width="264" height="114" viewBox="-12 -12 264 114" role="img" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">
                    <title>Battleship, 1 × 3</title>
                    <desc>2 ships, the most that fit.</desc>
                    <rect class="paper" x="-12" y="-12" width="264" height="114" fill="#fff"/>
                    <rect class="sea" width="120" height="40" fill="#cfe7f7"/>
                    <g class="iceberg" fill="#27496d"><path d="M40 0h40v40h-40z"/></g>
                    <g class="peak" fill="#eef6fc"><path d="M40 0m6 31 11-23 7 13 4-5 6 15z"/></g>
                    <path class="sea-lines" stroke="#fff" d="M0 0M40 0v40M80 0v40"/>
                    <g class="ship" fill="#c2410c"><path d="M0 0m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23zM80 0m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z"/></g>
                    <rect class="frame" width="120" height="40" fill="none" stroke="#253247" stroke-width="2"/>
                    <g class="caption" fill="#344054" font-size="12" text-anchor="start"><text y="61">2 ships, the most that fit.</text><g transform="translate(0 70)"><g transform="scale(.5)" text-anchor="middle"><rect class="sea" width="40" height="40" fill="#cfe7f7"/>
                    <g class="iceberg" fill="#27496d"><path d="M0 0h40v40h-40z"/></g>
                    <g class="peak" fill="#eef6fc"><path d="M0 0m6 31 11-23 7 13 4-5 6 15z"/></g>
                    <rect class="frame sample" width="40" height="40" fill="none" stroke="#98a2b3" stroke-width="2"/>
                    </g><text x="26" y="14">iceberg</text></g><g transform="translate(86 70)"><g transform="scale(.5)" text-anchor="middle"><rect class="sea" width="40" height="40" fill="#cfe7f7"/>
                    <g class="ship" fill="#c2410c"><path d="M0 0m5 23h6v-5h5v-8h5v5h4v3h3v5h8l-5 8h-23z"/></g>
                    <rect class="frame sample" width="40" height="40" fill="none" stroke="#98a2b3" stroke-width="2"/>
                    </g><text x="26" y="14">ship</text></g></g>
                    </svg>
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
            Crossrun-Rules:
              schema:
                type: string
              description: 'Of a Kakuro: the rules that were applied.'
            Crossrun-Fallback:
              schema:
                type: string
              description: 'Of a Kakuro: why a case was filled with repeats.'
            Crossrun-Unclued-Runs:
              schema:
                type: string
              description: 'Of a Kakuro: how many runs have no clue, if any.'
            Crossrun-Seed:
              schema:
                type: string
              description: 'Of a generated puzzle: the seed, if it was drawn.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /battleship/generate/render:
    get:
      summary: Make a board, as text or SVG
      description: It comes with its answer. Within a version, the same options give the same board.
      operationId: generate_battleship_rendered
      parameters:
      - name: format
        in: query
        description: The form of the answer
        required: true
        schema:
          type: string
          enum:
          - text
          - svg
      - name: draw
        in: query
        description: |-
          What a picture shows: the answer, another where there is one, or the grid unsolved. It
          implies format=svg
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
      - name: rows
        in: query
        description: 'The height of the board: 10 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: cols
        in: query
        description: 'The width of the board: 10 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: ice_share
        in: query
        description: 'The share of cells that are ice, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: iceberg_share
        in: query
        description: 'The share of cells that are icebergs, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: seed
        in: query
        description: Any text, such as a date. The same options give the same board. By default one is drawn
        required: false
        schema:
          type: string
      - name: count
        in: query
        description: How many boards. Over HTTP, several need format=text
        required: false
        schema:
          type: integer
          minimum: 1
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              examples:
                judge input:
                  description: format=text&rows=3&cols=4&seed=demo
                  value: |
                    1
                    3 4
                    *o#*
                    #*o*
                    **oo
            image/svg+xml:
              schema:
                type: string
              examples:
                picture:
                  description: format=svg&rows=1&cols=3&seed=demo
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" width="264" height="97" viewBox="-12 -12 264 97" role="img" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">
                    <title>Battleship, 1 × 3</title>
                    <desc></desc>
                    <rect class="paper" x="-12" y="-12" width="264" height="97" fill="#fff"/>
                    <rect class="sea" width="120" height="40" fill="#cfe7f7"/>
                    <g class="iceberg" fill="#27496d"><path d="M80 0h40v40h-40z"/></g>
                    <g class="peak" fill="#eef6fc"><path d="M80 0m6 31 11-23 7 13 4-5 6 15z"/></g>
                    <path class="sea-lines" stroke="#fff" d="M0 0M40 0v40M80 0v40"/>
                    <g class="ice" fill="#fff" stroke="#6f9dbd"><path d="M40 0m8 20 6-8 12-1 7 7-4 9-14 2z"/></g>
                    <rect class="frame" width="120" height="40" fill="none" stroke="#253247" stroke-width="2"/>
                    <g class="caption" fill="#344054" font-size="12" text-anchor="start"><g transform="translate(0 53)"><g transform="scale(.5)" text-anchor="middle"><rect class="sea" width="40" height="40" fill="#cfe7f7"/>
                    <g class="iceberg" fill="#27496d"><path d="M0 0h40v40h-40z"/></g>
                    <g class="peak" fill="#eef6fc"><path d="M0 0m6 31 11-23 7 13 4-5 6 15z"/></g>
                    <rect class="frame sample" width="40" height="40" fill="none" stroke="#98a2b3" stroke-width="2"/>
                    </g><text x="26" y="14">iceberg</text></g><g transform="translate(86 53)"><g transform="scale(.5)" text-anchor="middle"><rect class="sea" width="40" height="40" fill="#cfe7f7"/>
                    <g class="ice" fill="#fff" stroke="#6f9dbd"><path d="M0 0m8 20 6-8 12-1 7 7-4 9-14 2z"/></g>
                    <rect class="frame sample" width="40" height="40" fill="none" stroke="#98a2b3" stroke-width="2"/>
                    </g><text x="26" y="14">ice</text></g></g>
                    </svg>
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
            Crossrun-Rules:
              schema:
                type: string
              description: 'Of a Kakuro: the rules that were applied.'
            Crossrun-Fallback:
              schema:
                type: string
              description: 'Of a Kakuro: why a case was filled with repeats.'
            Crossrun-Unclued-Runs:
              schema:
                type: string
              description: 'Of a Kakuro: how many runs have no clue, if any.'
            Crossrun-Seed:
              schema:
                type: string
              description: 'Of a generated puzzle: the seed, if it was drawn.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - battleship
  /kakuro/render:
    post:
      summary: Fill a Kakuro, as text or SVG
      description: |-
        Every run must add up to its clue: without repeats as in newspapers, or with them as in
        HDU 3338. A puzzle without a solution is an answer too, with a conflict.
      operationId: solve_kakuro_rendered
      parameters:
      - name: format
        in: query
        description: The form of the answer
        required: true
        schema:
          type: string
          enum:
          - text
          - svg
      - name: draw
        in: query
        description: |-
          What a picture shows: the answer, another where there is one, or the grid unsolved. It
          implies format=svg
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
      - name: rules
        in: query
        description: |-
          Whether a digit may repeat in a run. Under auto, the judge's tokens mean repeats; any other
          grid gets its classic fill, or repeats if it is plainly of that kind
        required: false
        schema:
          type: string
          enum:
          - auto
          - classic
          - repeats
      - name: include
        in: query
        description: |-
          More about the answer: whether it is unique, the digits that all answers share, the grid as
          it was read, its difficulty, the steps that solve it, a puzz.link URL
        required: false
        schema:
          type: array
          items:
            type: string
            description: Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
            enum:
            - unique
            - forced
            - grid
            - difficulty
            - steps
            - link
            - proof
            - conflict
            - repairs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KakuroPuzzle'
            examples:
              picture:
                description: format=svg
                value:
                  grid:
                  - '# 16\ 11\'
                  - \17 . .
                  - \10 . .
          text/plain:
            schema:
              type: string
            examples:
              judge input:
                description: format=text
                value: |
                  2 3
                  XXXXXXX 009\XXX 009\XXX
                  XXX\018 ....... .......
        required: true
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              examples:
                judge input:
                  description: format=text
                  value: |
                    _ _ _
                    _ 9 9
            image/svg+xml:
              schema:
                type: string
              examples:
                picture:
                  description: format=svg
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" width="264" height="165" viewBox="-12 -12 264 165" role="img" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">
                    <title>Kakuro, 3 × 3</title>
                    <desc>Solved under classic rules.</desc>
                    <rect class="paper" x="-12" y="-12" width="264" height="165" fill="#fff"/>
                    <rect class="blank" width="120" height="120" fill="#fff"/>
                    <g class="wall" fill="#253247"><path d="M0 0h120v40h-120z"/><path d="M0 40h40v40h-40z"/><path d="M0 80h40v40h-40z"/></g>
                    <path class="lines" stroke="#98a2b3" d="M0 0M0 40h120M0 80h120M40 0v120M80 0v120"/>
                    <g class="digit" fill="#175cd3" font-size="23"><text y="68"><tspan x="60">9</tspan><tspan x="100">8</tspan></text><text y="108"><tspan x="60">7</tspan><tspan x="100">3</tspan></text></g>
                    <g class="split" stroke="#98a2b3"><path d="M40 0l40 40M80 0l40 40"/><path d="M0 40l40 40"/><path d="M0 80l40 40"/></g>
                    <g class="sum across" fill="#fff" font-size="14"><text y="56"><tspan x="28">17</tspan></text><text y="96"><tspan x="28">10</tspan></text></g>
                    <g class="sum down" fill="#fff" font-size="14"><text y="34"><tspan x="52">16</tspan><tspan x="92">11</tspan></text></g>
                    <rect class="frame" width="120" height="120" fill="none" stroke="#253247" stroke-width="2"/>
                    <g class="caption" fill="#344054" font-size="12" text-anchor="start"><text y="141">Solved under classic rules.</text></g>
                    </svg>
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
            Crossrun-Rules:
              schema:
                type: string
              description: 'Of a Kakuro: the rules that were applied.'
            Crossrun-Fallback:
              schema:
                type: string
              description: 'Of a Kakuro: why a case was filled with repeats.'
            Crossrun-Unclued-Runs:
              schema:
                type: string
              description: 'Of a Kakuro: how many runs have no clue, if any.'
            Crossrun-Seed:
              schema:
                type: string
              description: 'Of a generated puzzle: the seed, if it was drawn.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
  /kakuro/generate/render:
    get:
      summary: Make a Kakuro, as text or SVG
      description: |-
        It comes with its answer, and a classic one has no other. Within a version, the same options
        give the same puzzle.
      operationId: generate_kakuro_rendered
      parameters:
      - name: format
        in: query
        description: The form of the answer
        required: true
        schema:
          type: string
          enum:
          - text
          - svg
      - name: draw
        in: query
        description: |-
          What a picture shows: the answer, another where there is one, or the grid unsolved. It
          implies format=svg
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
      - name: rows
        in: query
        description: 'The height of the grid, with its top row of clues: 11 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: cols
        in: query
        description: 'The width of the grid, with its left column of clues: 11 by default'
        required: false
        schema:
          type: integer
          minimum: 0
      - name: level
        in: query
        description: 'How hard a classic puzzle is: medium by default'
        required: false
        schema:
          type: string
          description: What a person needs to know. Each level includes those before it.
          enum:
          - easy
          - medium
          - hard
          - expert
      - name: rules
        in: query
        description: A classic puzzle with one solution, which is the default, or a solvable case of HDU 3338
        required: false
        schema:
          type: string
          description: Which kind of Kakuro is meant.
          enum:
          - classic
          - repeats
      - name: block_share
        in: query
        description: 'With repeats, the share of cells that are blocks, from 0 to 1: 0.2 by default'
        required: false
        schema:
          type: number
          format: double
      - name: seed
        in: query
        description: Any text, such as a date. The same options give the same puzzle. By default one is drawn
        required: false
        schema:
          type: string
      - name: count
        in: query
        description: How many puzzles. Over HTTP, several need format=text
        required: false
        schema:
          type: integer
          minimum: 1
      responses:
        '200':
          content:
            text/plain:
              schema:
                type: string
              examples:
                puzzle:
                  description: format=text&rows=5&cols=5&level=easy&seed=demo
                  value: |
                    5 5
                    # # # 6\ 6\
                    # # 7\6 . .
                    # 4\6 . . .
                    \8 . . . #
                    \3 . . # #
            image/svg+xml:
              schema:
                type: string
              examples:
                picture:
                  description: format=svg&rows=5&cols=5&level=easy&seed=demo
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" width="224" height="224" viewBox="-12 -12 224 224" role="img" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">
                    <title>Kakuro, 5 × 5</title>
                    <desc></desc>
                    <rect class="paper" x="-12" y="-12" width="224" height="224" fill="#fff"/>
                    <rect class="blank" width="200" height="200" fill="#fff"/>
                    <g class="wall" fill="#253247"><path d="M0 0h200v40h-200z"/><path d="M0 40h120v40h-120z"/><path d="M0 80h80v40h-80z"/><path d="M0 120h40v40h-40zM160 120h40v40h-40z"/><path d="M0 160h40v40h-40zM120 160h80v40h-80z"/></g>
                    <path class="lines" stroke="#98a2b3" d="M0 0M0 40h200M0 80h200M0 120h200M0 160h200M40 0v200M80 0v200M120 0v200M160 0v200"/>
                    <g class="split" stroke="#98a2b3"><path d="M120 0l40 40M160 0l40 40"/><path d="M80 40l40 40"/><path d="M40 80l40 40"/><path d="M0 120l40 40"/><path d="M0 160l40 40"/></g>
                    <g class="sum across" fill="#fff" font-size="14"><text y="56"><tspan x="108">6</tspan></text><text y="96"><tspan x="68">6</tspan></text><text y="136"><tspan x="28">8</tspan></text><text y="176"><tspan x="28">3</tspan></text></g>
                    <g class="sum down" fill="#fff" font-size="14"><text y="34"><tspan x="132">6</tspan><tspan x="172">6</tspan></text><text y="74"><tspan x="92">7</tspan></text><text y="114"><tspan x="52">4</tspan></text></g>
                    <rect class="frame" width="200" height="200" fill="none" stroke="#253247" stroke-width="2"/>
                    </svg>
          description: The answer.
          headers:
            Server-Timing:
              schema:
                type: string
              description: 'The same as `timing`: queue, parse, solve and total.'
            Crossrun-Rules:
              schema:
                type: string
              description: 'Of a Kakuro: the rules that were applied.'
            Crossrun-Fallback:
              schema:
                type: string
              description: 'Of a Kakuro: why a case was filled with repeats.'
            Crossrun-Unclued-Runs:
              schema:
                type: string
              description: 'Of a Kakuro: how many runs have no clue, if any.'
            Crossrun-Seed:
              schema:
                type: string
              description: 'Of a generated puzzle: the seed, if it was drawn.'
        '400':
          $ref: '#/components/responses/Problem400'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
      tags:
      - kakuro
components:
  schemas:
    Attempt:
      type: object
      description: A Kakuro, with the digits entered so far, if any.
      required:
      - grid
      properties:
        id:
          $ref: '#/components/schemas/PuzzleId'
        grid:
          $ref: '#/components/schemas/KakuroGrid'
        digits:
          oneOf:
          - $ref: '#/components/schemas/Entries'
          - type: 'null'
      additionalProperties: false
    BattleshipAnswer:
      description: A best placement.
      allOf:
      - $ref: '#/components/schemas/Label'
      - type: object
        description: A best placement.
        required:
        - status
        - count
        - placements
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
            $ref: '#/components/schemas/ShipList'
            description: The ships, in reading order.
          proof:
            oneOf:
            - $ref: '#/components/schemas/RunList'
              description: |-
                One run for each added ship. They cover all sea that no fixed ship sees, so no placement
                has more.
            - type: 'null'
          unique:
            type:
            - boolean
            - 'null'
            description: Whether this is the only best placement.
          alternative:
            oneOf:
            - $ref: '#/components/schemas/ShipList'
              description: Another best placement, where `unique` is false.
            - type: 'null'
          forced:
            oneOf:
            - $ref: '#/components/schemas/ShipList'
              description: The ships that are in every best placement.
            - type: 'null'
          grid:
            type:
            - array
            - 'null'
            items:
              type: string
            description: The board as it was read, in the default symbols.
          incomplete:
            type: array
            items:
              type: string
              description: Something more that an answer can hold.
              enum:
              - proof
              - unique
              - forced
              - grid
            description: What was asked for, but left out because time ran out.
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
    BattleshipGrid:
      description: '`*` is sea, `o` floating ice, `#` an iceberg and `S` a ship that is already placed.'
      oneOf:
      - type: array
        items:
          $ref: '#/components/schemas/BattleshipRow'
      - type: string
        description: Rows with line breaks between them.
    BattleshipPuzzle:
      type: object
      description: A Battleship board.
      required:
      - grid
      properties:
        id:
          $ref: '#/components/schemas/PuzzleId'
        grid:
          $ref: '#/components/schemas/BattleshipGrid'
      additionalProperties: false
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
      - ambiguous_rules
      - no_solution
      - not_unique
      - cannot_generate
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
        repairs:
          type: array
          items:
            $ref: '#/components/schemas/Repair'
          description: |-
            Under classic rules: every change of one sum that gives the puzzle a solution, with those
            that give exactly one solution first. It is empty where no single change is enough.
    Difficulty:
      type: object
      description: How hard a puzzle is for a person.
      required:
      - level
      - score
      properties:
        level:
          $ref: '#/components/schemas/Level'
          description: The first level whose techniques finish the puzzle.
        score:
          type: number
          format: double
          description: From 1 to just under 5. The whole part is the level, with 1 for `easy`.
    DigitRows:
      type: array
      items:
        type: array
        items:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
      description: Digits as an array of rows, with null for 0.
    Direction:
      type: string
      description: The way that a run goes.
      enum:
      - across
      - down
    Entries:
      type: array
      items:
        description: A digit for each filled blank, and null for every other cell; or a string such as `_ 9 7`. Any other whole number is a violation.
        oneOf:
        - type: array
          items:
            type:
            - integer
            - 'null'
        - type: string
    FailedItem:
      allOf:
      - $ref: '#/components/schemas/Label'
      - type: object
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
          grid:
            type:
            - array
            - 'null'
            items:
              type: string
            description: 'With `include=grid`: the cells as they were read, if they could be.'
      description: An item of a batch that has no answer.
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
    Fill:
      type: object
      description: A Kakuro, with digits to check.
      required:
      - grid
      - digits
      properties:
        id:
          $ref: '#/components/schemas/PuzzleId'
        grid:
          $ref: '#/components/schemas/KakuroGrid'
        digits:
          $ref: '#/components/schemas/Entries'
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
    KakuroAnswer:
      description: A fill, or the reason that there is none.
      allOf:
      - $ref: '#/components/schemas/Label'
      - type: object
        description: A fill, or the reason that there is none.
        required:
        - status
        - rules
        properties:
          status:
            type: string
            enum:
            - solved
            - unsolvable
          rules:
            $ref: '#/components/schemas/Rules'
          fallback:
            oneOf:
            - $ref: '#/components/schemas/Fallback'
            - type: 'null'
          conflict:
            oneOf:
            - $ref: '#/components/schemas/Conflict'
            - type: 'null'
          digits:
            oneOf:
            - $ref: '#/components/schemas/DigitRows'
              description: The fill of a solved puzzle, with null for each block and clue.
            - type: 'null'
          unique:
            type:
            - boolean
            - 'null'
            description: Whether this is the only fill under these rules.
          alternative:
            oneOf:
            - $ref: '#/components/schemas/DigitRows'
              description: Another fill, where `unique` is false.
            - type: 'null'
          forced:
            oneOf:
            - $ref: '#/components/schemas/DigitRows'
              description: Like `digits`, with null where solutions differ.
            - type: 'null'
          difficulty:
            oneOf:
            - $ref: '#/components/schemas/Difficulty'
            - type: 'null'
          steps:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Step'
            description: A step for each blank, in an order that a person could follow.
          unclued_runs:
            type:
            - integer
            - 'null'
            description: How many runs have no clue, where there are any. They may have any sum.
            minimum: 0
          grid:
            type:
            - array
            - 'null'
            items:
              type: string
            description: The puzzle as it was read, in short tokens.
          link:
            type:
            - string
            - 'null'
            description: The puzzle as a puzz.link URL.
          incomplete:
            type: array
            items:
              type: string
              description: Something more that an answer can hold. `proof`, `conflict` and `repairs` need no asking for.
              enum:
              - unique
              - forced
              - grid
              - difficulty
              - steps
              - link
              - proof
              - conflict
              - repairs
            description: What is missing or unfinished because the time or the work for it ran out.
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
    KakuroGrid:
      description: '`#` is a block, `.` a blank, a digit a given, and `down\across` a clue, with a missing side left empty.'
      oneOf:
      - type: array
        items:
          $ref: '#/components/schemas/KakuroRow'
      - type: string
        description: Rows with line breaks between them, a puzz.link URL or a pzprv3 file.
    KakuroJudgement:
      description: The verdict on an output for HDU 3338.
      allOf:
      - $ref: '#/components/schemas/Label'
      - type: object
        description: The verdict on an output for HDU 3338.
        required:
        - accepted
        - cases
        properties:
          accepted:
            type: boolean
            description: Whether every case is valid and complete, with no output left over.
          message:
            type:
            - string
            - 'null'
            description: The first reason that it is not accepted.
          cases:
            type: array
            items:
              $ref: '#/components/schemas/FillReport'
            description: The verdict on each case. A true `no solution` is valid and complete.
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
    KakuroPuzzle:
      type: object
      description: A Kakuro.
      required:
      - grid
      properties:
        id:
          $ref: '#/components/schemas/PuzzleId'
        grid:
          $ref: '#/components/schemas/KakuroGrid'
      additionalProperties: false
    Label:
      type: object
      description: What ties a JSON answer to its puzzle.
      properties:
        id:
          description: The puzzle's `id`, a string or a number, as it was written.
        seed:
          type:
          - string
          - 'null'
          description: 'Of a generated puzzle: the seed that makes it again.'
    Level:
      type: string
      description: What a person needs to know. Each level includes those before it.
      enum:
      - easy
      - medium
      - hard
      - expert
    Placement:
      type: object
      description: A board, with ships to check.
      required:
      - grid
      - placements
      properties:
        id:
          $ref: '#/components/schemas/PuzzleId'
        grid:
          $ref: '#/components/schemas/BattleshipGrid'
        placements:
          $ref: '#/components/schemas/Ships'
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
      allOf:
      - type: object
        description: Why some input cannot be used.
        required:
        - code
        - detail
        properties:
          code:
            $ref: '#/components/schemas/Code'
            description: The kind of error, for programs.
          detail:
            type: string
            description: The cause, the place and how to fix it, for people.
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
      - type: object
        required:
        - title
        - status
        properties:
          title:
            type: string
            description: The name of the HTTP status.
          status:
            type: integer
            format: int32
            description: The HTTP status.
            minimum: 0
          id:
            description: The puzzle's `id`, as it was written.
      description: An error, in the form of RFC 9457.
    PuzzleId:
      description: The caller's name for a puzzle. It comes back as it is written.
      oneOf:
      - type: string
      - type: number
        format: double
    Repair:
      allOf:
      - allOf:
        - type: object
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
              description: What its run must add up to.
              minimum: 0
        - type: object
          description: The clue as it is written.
      - type: object
        required:
        - to
        - unique
        properties:
          to:
            type: integer
            description: The sum to write in its place.
            minimum: 0
          unique:
            type: boolean
            description: Whether the puzzle then has exactly one solution.
      description: A change of one sum that gives the puzzle a classic solution.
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
    RunList:
      type: array
      items:
        $ref: '#/components/schemas/Run'
      description: Runs as an array of objects.
    ShipList:
      type: array
      items:
        $ref: '#/components/schemas/Cell'
      description: Ships as an array of cells.
    Ships:
      description: The ships. Fixed ones may be left out.
      type: array
      items:
        $ref: '#/components/schemas/Cell'
    Step:
      type: object
      description: One digit, and how to find it.
      required:
      - row
      - col
      - digit
      - level
      - technique
      - clues
      - message
      properties:
        row:
          type: integer
          description: The row of the cell.
          minimum: 0
        col:
          type: integer
          description: The column of the cell.
          minimum: 0
        digit:
          type: integer
          format: int32
          description: The digit that goes there.
          minimum: 0
        level:
          $ref: '#/components/schemas/Level'
          description: The level of `technique`.
        technique:
          $ref: '#/components/schemas/Technique'
          description: The hardest technique that it uses.
        clues:
          type: array
          items:
            $ref: '#/components/schemas/Clue'
          description: With the digits placed so far these force the digit, even if every other clue is erased.
        message:
          type: string
          description: The reasoning, in a puzzler's words. `r2c3` is the cell at row 2, column 3.
    Submission:
      type: object
      description: A contestant's output for HDU 3338.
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
    Technique:
      type: string
      description: A way to find a digit, easiest first.
      enum:
      - last_cell
      - digit_sets
      - pair
      - pencil_marks
      - only_place
      - arrangements
      - totals
      - trial
      - search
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
          description: Waiting for a thread or for memory.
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
    BattleshipRow:
      description: A string of symbols, or an array of them.
      oneOf:
      - type: string
      - type: array
        items:
          $ref: '#/components/schemas/Symbol'
    Symbol:
      description: One symbol. Where the options make digits the symbols, it may be a number.
      oneOf:
      - type: string
      - type: integer
        format: int32
        minimum: 0
    KakuroRow:
      description: A string of tokens with spaces between them, or an array of cells.
      oneOf:
      - type: string
      - type: array
        items:
          oneOf:
          - $ref: '#/components/schemas/KakuroCell'
          - type: 'null'
    KakuroCell:
      description: A token, a given or a clue. 0, -1 or null may be a grid's own symbol for a block or a blank.
      oneOf:
      - type: string
      - type: integer
        format: int32
      - $ref: '#/components/schemas/Sums'
    Sums:
      description: A clue that needs no escaping. A side that is missing, null or 0 has no sum.
      type: object
      properties:
        down:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 4294967295
        across:
          type:
          - integer
          - 'null'
          format: int64
          minimum: 0
          maximum: 4294967295
      additionalProperties: false
    BattleshipBatch:
      type: object
      required:
      - results
      - failed
      - timing
      properties:
        results:
          description: An answer or an error for each puzzle, in order.
          type: array
          items:
            $ref: '#/components/schemas/BattleshipItem'
        failed:
          description: How many of them are errors.
          type: integer
          minimum: 0
        timing:
          $ref: '#/components/schemas/Timing'
    BattleshipItem:
      oneOf:
      - $ref: '#/components/schemas/BattleshipAnswer'
      - $ref: '#/components/schemas/FailedItem'
    KakuroBatch:
      type: object
      required:
      - results
      - failed
      - timing
      properties:
        results:
          description: An answer or an error for each puzzle, in order.
          type: array
          items:
            $ref: '#/components/schemas/KakuroItem'
        failed:
          description: How many of them are errors.
          type: integer
          minimum: 0
        timing:
          $ref: '#/components/schemas/Timing'
    KakuroItem:
      oneOf:
      - $ref: '#/components/schemas/KakuroAnswer'
      - $ref: '#/components/schemas/FailedItem'
    KakuroHint:
      description: The easiest next digit, the entries that are wrong, or that the grid is complete.
      allOf:
      - $ref: '#/components/schemas/Label'
      - description: The easiest next digit, the entries that are wrong, or that the grid is complete.
        type: object
        required:
        - status
        properties:
          status:
            type: string
            enum:
            - step
            - mistake
            - complete
          step:
            $ref: '#/components/schemas/Step'
          wrong:
            description: The cells whose entries are not the solution's, in reading order.
            type: array
            items:
              $ref: '#/components/schemas/Cell'
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
    BattleshipCheck:
      description: The verdict on a placement.
      allOf:
      - $ref: '#/components/schemas/Label'
      - $ref: '#/components/schemas/PlacementReport'
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
    KakuroCheck:
      description: The verdict on a fill.
      allOf:
      - $ref: '#/components/schemas/Label'
      - $ref: '#/components/schemas/FillReport'
      - type: object
        required:
        - timing
        properties:
          timing:
            $ref: '#/components/schemas/Timing'
  responses:
    Problem400:
      description: '`malformed_body` or `invalid_option`: the body or the query cannot be read.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Bad Request
            status: 400
            code: invalid_option
            detail: 'the option include has a bad value: unknown variant `prof`, expected one of `proof`, `unique`, `forced`, `grid`'
    Problem406:
      description: '`not_acceptable`: the Accept header excludes every format on offer.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Not Acceptable
            status: 406
            code: not_acceptable
            detail: 'the Accept header excludes all that is on offer here: application/json, text/plain; charset=utf-8, image/svg+xml'
    Problem408:
      description: '`request_timeout`: the body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Request Timeout
            status: 408
            code: request_timeout
            detail: 'the body did not arrive within 100ms: send it faster, or raise --body-timeout-ms'
    Problem413:
      description: '`too_large`: past a limit, which is named with its setting.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Content Too Large
            status: 413
            code: too_large
            detail: 'the body is past the limit of 1000000 bytes: send less, or raise --max-body (CROSSRUN_MAX_BODY)'
    Problem415:
      description: '`unsupported_media_type`: a Content-Encoding other than gzip.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unsupported Media Type
            status: 415
            code: unsupported_media_type
            detail: 'the Content-Encoding cannot be `br`: send the body plain or as gzip'
    Problem422:
      description: 'The request is readable, but has no such answer: `code` says why.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Unprocessable Content
            status: 422
            code: invalid_puzzle
            detail: 'row 1 has 1 cell, but row 0 has 2: every row needs the same number'
            row: 1
            col: 1
    Problem500:
      description: '`internal`: a bug. The server goes on.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Internal Server Error
            status: 500
            code: internal
            detail: 'this request met a bug in crossrun: please report it'
    Problem503:
      description: '`overloaded`: no room now, or shutting down. Try again after `Retry-After`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Service Unavailable
            status: 503
            code: overloaded
            detail: 'the queue is full: try again shortly'
    Problem504:
      description: '`deadline_exceeded`: out of time.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            title: Gateway Timeout
            status: 504
            code: deadline_exceeded
            detail: 'time ran out before the answer was ready: raise timeout_ms (--timeout-ms), up to a server''s --max-timeout-ms'
servers:
- url: .
