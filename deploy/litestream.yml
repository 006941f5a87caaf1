# Off-site copies with Litestream 0.5, run as the bot's user beside the bot:
#   litestream replicate -config litestream.yml
# QUICKENING_DB is the database. REPLICA_URL is where copies go, such as
# s3://bucket/quickening, sftp://user@host/quickening or file:///mnt/disk/quickening.
snapshot:
  interval: 24h
  retention: 336h # 14 days, as /privacy promises
dbs:
  - path: ${QUICKENING_DB}
    replica:
      url: ${REPLICA_URL}
