# Tongbo on the sandbox gateway, reachable from this machine only. docs/development.md says how to run it.
name: tongbo

x-tongbo: &tongbo
  build: .
  init: true

x-database: &database
  DATABASE_URL: mysql://tongbo:${MYSQL_PASSWORD:?set it in .env, from openssl rand -hex 16}@${MYSQL_ADDRESS:-mysql:3306}/tongbo
  PAYMENT_MODE: test

services:
  server:
    <<: *tongbo
    # The server and the buyer's browser must know the sandbox by one address, so the two share a loopback.
    network_mode: service:sandbox
    # The .env in this folder holds the keys that the sandbox made.
    working_dir: /data
    volumes: ['sandbox:/data:ro']
    env_file: .env
    # They must win over any keys of your own in ./.env, which the sandbox does not know.
    entrypoint: [sh, -c, 'set -a && . /data/.env && exec tongbo serve']
    environment:
      <<: *database
      HOST: 0.0.0.0
      PORT: 3000
      PUBLIC_URL: http://127.0.0.1:3000
      REDIS_URL: redis://${REDIS_ADDRESS:-redis:6379}
      STORE_API_KEY: ${STORE_API_KEY:?set it in .env, from openssl rand -hex 24}
      TOSS_BASE_URL: http://127.0.0.1:4100
      PORTONE_BASE_URL: http://127.0.0.1:4100
      KAFKA_BROKERS: ${KAFKA_BROKERS:-kafka:9092}
    depends_on:
      migrate: { condition: service_completed_successfully }
      redis: { condition: service_started }
      sandbox: { condition: service_healthy, restart: true }
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/health/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 5s
      start_period: 60s
    # Longer than GATEWAY_TIMEOUT_MS.
    stop_grace_period: 75s

  migrate:
    <<: *tongbo
    command: [migrate]
    environment: *database
    depends_on:
      mysql: { condition: service_healthy }
      toxiproxy: { condition: service_started, required: false }

  sandbox:
    <<: *tongbo
    entrypoint: [sh, -c]
    command:
      - exec tongbo sandbox --host 0.0.0.0 --state /data/sandbox.jsonl --webhooks http://127.0.0.1:3000 > /data/.env
    volumes: ['sandbox:/data']
    ports: ['127.0.0.1:3000:3000', '127.0.0.1:4100:4100']
    healthcheck:
      test: [CMD, test, -s, /data/.env]
      interval: 2s
      start_period: 60s

  mysql:
    image: mysql:8.4
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: 'yes'
      MYSQL_DATABASE: tongbo
      MYSQL_USER: tongbo
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?}
    volumes: ['mysql:/var/lib/mysql']
    healthcheck:
      # Over TCP, which the temporary server of the first start does not answer.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 2s
      start_period: 180s

  redis:
    image: redis:8
    command: [redis-server, --save, '']

  kafka:
    profiles: [kafka]
    image: apache/kafka:4.1.2
    ports: ['127.0.0.1:9094:9094']
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:9092,CONTROLLER://:9093,OUTSIDE://:9094
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,OUTSIDE://127.0.0.1:9094
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,OUTSIDE:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1

  toxiproxy:
    profiles: [toxiproxy]
    image: ghcr.io/shopify/toxiproxy:2.11.0
    command: [-host=0.0.0.0, -config=/proxies.json]
    configs: [{ source: proxies, target: /proxies.json }]
    ports: ['127.0.0.1:8474:8474']

configs:
  proxies:
    content: |
      [
        { "name": "mysql", "listen": "0.0.0.0:3306", "upstream": "mysql:3306", "enabled": true },
        { "name": "redis", "listen": "0.0.0.0:6379", "upstream": "redis:6379", "enabled": true }
      ]

volumes:
  mysql:
  sandbox:
