# Two replicas behind HAProxy, on http://127.0.0.1:8080:
#   docker compose -f deploy/compose.yaml up --build

x-replica: &replica
  build: ..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The threads and the memory budget follow these.
  cpus: 2
  mem_limit: 2g
  # The drain, the longest request, and some to spare.
  stop_grace_period: 60s
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica
  proxy:
    image: haproxy:lts-alpine
    depends_on: [replica-1, replica-2]
    environment:
      PROXY_LISTEN: ":8080"
      REPLICA_1: replica-1:8080
      REPLICA_2: replica-2:8080
      # Docker's own name server.
      REPLICA_DNS: 127.0.0.11:53
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    restart: unless-stopped
