# With DISCORD_TOKEN in .env at the repository's root:
#   docker compose -f deploy/compose.yaml up -d --build
name: quickening
services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment: # these win over .env, so that the games are always on the volume
      QUICKENING_DB: /data/quickening.db
      QUICKENING_LISTEN: 127.0.0.1:8080
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, /quickening, health]
      interval: 60s
      timeout: 10s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      options:
        max-size: 10m
volumes:
  data:
