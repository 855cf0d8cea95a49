# Two Parlor processes that split four shards and share one PostgreSQL.
#
# Put DISCORD_TOKEN and POSTGRES_PASSWORD in deploy/.env, and run:
#   docker compose -f deploy/compose.yaml up -d --build
#
# To add a process, share the shards out again so that each is named once, and
# have it depend on the last one.
name: parlor

x-bot: &bot
  build: ..
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: [CMD, /usr/local/bin/parlor, health]
    interval: 5s
    # Discord lets one shard log in every 5 s.
    start_period: 2m

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?put the token of the bot in deploy/.env}
  PARLOR_DISCORD_SHARD_COUNT: "4"
  PARLOR_STORAGE_URL: postgres://parlor@postgres/parlor?sslmode=disable
  # Outside the URL, the password needs no escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password and put it in deploy/.env}
  # /healthz and /metrics, for other containers on this network.
  PARLOR_HTTP_LISTEN: ":8080"
  PARLOR_LOG_FORMAT: json

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # While it sets itself up, the server answers on its socket but not on TCP.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor]
      interval: 5s
      retries: 12

  bot-a:
    <<: *bot
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      <<: *settings
      PARLOR_DISCORD_SHARD_IDS: "0,1"
      # One process backs up for all.
      PARLOR_BACKUP_DIR: /data/backups
    volumes:
      - backups:/data

  bot-b:
    <<: *bot
    # Processes pace their gateway logins separately, so each waits for the last.
    depends_on:
      bot-a:
        condition: service_healthy
    environment:
      <<: *settings
      PARLOR_DISCORD_SHARD_IDS: "2,3"

volumes:
  postgres:
  backups:
