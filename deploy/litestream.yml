# Off-site copies with Litestream 0.5, run as the bot's user beside the bot.
# litestream.env.example describes the settings.
snapshot:
  interval: 24h
  retention: 336h # 14 days, as /privacy promises
dbs:
  - path: ${QUICKENING_DB}
    replica:
      url: ${REPLICA_URL}
      key-path: ${SFTP_KEY}
      host-key: ${SFTP_HOST_KEY}
