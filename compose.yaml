# Untested: these services have never been started. docs/operations.md has the steps.
name: assay

x-assay: &assay
  build: .
  restart: unless-stopped
  env_file: .env # POSTGRES_PASSWORD, and any ASSAY_* setting or model key
  environment:
    ASSAY_DATABASE_URL: postgresql://assay@database/assay
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
  volumes:
    - data:/data
    - models:/models
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: assay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, assay]
      interval: 5s
      retries: 12

  server:
    <<: *assay
    ports:
      - 127.0.0.1:8000:8000 # for a proxy that speaks TLS

  worker:
    <<: *assay
    command: [worker]
    healthcheck:
      disable: true

volumes:
  data:
  database:
  models:
