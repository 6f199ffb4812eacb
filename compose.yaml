# The volume's name follows from this, so the data is found again if the folder is renamed or downloaded anew.
name: xboat

services:
  xboat:
    build: .
    env_file: .env
    environment:
      DATA_DIR: /data
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
