# Mounts the snapshot, or the folder of them, that BUBBL_SEED names on the host:
#
#   BUBBL_SEED=./seeds docker compose -f docker-compose.yml -f docker-compose.seed.yml up
services:
  api:
    environment:
      # The path is kept, because a file's name is its workspace's.
      BUBBL_SEED: /seed/${BUBBL_SEED:?set it to a snapshot or a folder of them}
    volumes:
      - type: bind
        source: ${BUBBL_SEED}
        target: /seed/${BUBBL_SEED}
        read_only: true
