# What no handler's types can say. It is laid over the spec that the handlers declare.
info:
  title: crossrun
  description: >
    Exact solvers for Battleship placement (HDU 5093) and Kakuro, both the newspaper kind and the
    kind with repeats (HDU 3338). It also makes, grades and explains puzzles.


    The body is the puzzle and the query string holds the options. A body that starts with `{` or
    `[` is JSON and any other is text, whatever its Content-Type. Rows and columns count from 0, top
    left. Gzip works both ways, and every reply has an `X-Request-Id`. Later versions may add fields
    and error codes.
# Relative to the document, so that it holds behind a proxy's path prefix.
servers: [{url: .}]
components:
  schemas:
    # These stay raw JSON until the readers, which build no tree, take them.
    BattleshipGrid:
      description: "`*` is sea, `o` floating ice, `#` an iceberg and `S` a ship that is already placed."
      oneOf:
      - {type: array, items: {$ref: '#/components/schemas/BattleshipRow'}}
      - {type: string, description: Rows with line breaks between them.}
    BattleshipRow:
      description: A string of symbols, or an array of them.
      oneOf: [{type: string}, {type: array, items: {$ref: '#/components/schemas/Symbol'}}]
    Symbol:
      description: One symbol. Where the options make digits the symbols, it may be a number.
      oneOf: [{type: string}, {type: integer, format: int32, minimum: 0}]
    KakuroGrid:
      description: >-
        `#` is a block, `.` a blank, a digit a given, and `down\across` a clue, with a missing side
        left empty.
      oneOf:
      - {type: array, items: {$ref: '#/components/schemas/KakuroRow'}}
      - {type: string, description: "Rows with line breaks between them, a puzz.link URL or a pzprv3 file."}
    KakuroRow:
      description: A string of tokens with spaces between them, or an array of cells.
      oneOf:
      - {type: string}
      - {type: array, items: {oneOf: [{$ref: '#/components/schemas/KakuroCell'}, {type: 'null'}]}}
    KakuroCell:
      description: A token, a given or a clue. 0, -1 or null may be a grid's own symbol for a block or a blank.
      oneOf: [{type: string}, {type: integer, format: int32}, {$ref: '#/components/schemas/Sums'}]
    Sums:
      description: A clue that needs no escaping. A side that is missing, null or 0 has no sum.
      type: object
      properties:
        down: &sum {type: [integer, 'null'], format: int64, minimum: 0, maximum: 4294967295}
        across: *sum
      additionalProperties: false
    Ships:
      description: The ships. Fixed ones may be left out.
      type: array
      items: {$ref: '#/components/schemas/Cell'}
    Entries:
      type: array
      items:
        description: >-
          A digit for each filled blank, and null for every other cell; or a string such as `_ 9 7`.
          Any other whole number is a violation.
        oneOf: [{type: array, items: {type: [integer, 'null']}}, {type: string}]
    PuzzleId:
      description: The caller's name for a puzzle. It comes back as it is written.
      oneOf: [{type: string}, {type: number, format: double}]

    # A batch is written an item at a time.
    BattleshipBatch:
      type: object
      required: [results, failed, timing]
      properties:
        results:
          description: An answer or an error for each puzzle, in order.
          type: array
          items: {$ref: '#/components/schemas/BattleshipItem'}
        failed: &failed {description: How many of them are errors., type: integer, minimum: 0}
        timing: {$ref: '#/components/schemas/Timing'}
    BattleshipItem:
      oneOf: [{$ref: '#/components/schemas/BattleshipAnswer'}, {$ref: '#/components/schemas/FailedItem'}]
    KakuroBatch:
      type: object
      required: [results, failed, timing]
      properties:
        results:
          description: An answer or an error for each puzzle, in order.
          type: array
          items: {$ref: '#/components/schemas/KakuroItem'}
        failed: *failed
        timing: {$ref: '#/components/schemas/Timing'}
    KakuroItem:
      oneOf: [{$ref: '#/components/schemas/KakuroAnswer'}, {$ref: '#/components/schemas/FailedItem'}]

    # One object, as client generators cannot add fields to a choice of three.
    KakuroHint:
      description: The easiest next digit, the entries that are wrong, or that the grid is complete.
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [step, mistake, complete]}
        step: {$ref: '#/components/schemas/Step'}
        wrong:
          description: The cells whose entries are not the solution's, in reading order.
          type: array
          items: {$ref: '#/components/schemas/Cell'}
  responses:
    Problem400:
      description: "`malformed_body` or `invalid_option`: the body or the query cannot be read."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem406:
      description: "`not_acceptable`: the Accept header excludes every format on offer."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem408:
      description: "`request_timeout`: the body came too slowly."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem413:
      description: "`too_large`: past a limit, which is named with its setting."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem415:
      description: "`unsupported_media_type`: a Content-Encoding other than gzip."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem422:
      description: "The request is readable, but has no such answer: `code` says why."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem500:
      description: "`internal`: a bug. The server goes on."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            title: "Internal Server Error"
            status: 500
            code: "internal"
            detail: "this request met a bug in crossrun: please report it"
    Problem503:
      description: "`overloaded`: no room now, or shutting down. Try again after `Retry-After`."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem504:
      description: "`deadline_exceeded`: out of time."
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
