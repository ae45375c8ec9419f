FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
# Naming a target keeps the static linking away from build scripts and macros.
ENV RUSTFLAGS="-C target-feature=+crt-static" CARGO_BUILD_TARGET=host-tuple

# The dependencies alone, in a layer that outlives changes to the source.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && touch src/lib.rs && cargo build --release --locked --lib && rm -r src

COPY openapi.yaml .
COPY src src
COPY web web
RUN touch src/lib.rs && cargo build --release --locked && cp target/*/release/crossrun /crossrun

FROM scratch
COPY --from=build /crossrun /crossrun
USER 65532:65532
# An address without a port takes it from PORT, or 8080.
ENV CROSSRUN_LISTEN=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/crossrun", "healthcheck"]
ENTRYPOINT ["/crossrun"]
