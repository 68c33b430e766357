# See docs/operating.md. Settings go in .env, beside this file.
name: summarizer

x-summarizer: &summarizer
  build: .
  init: true
  restart: unless-stopped
  env_file: # passes every setting on, SUMMARIZER_REWRITER_* of any language included
    - path: .env
      required: false
  environment: &environment
    DATABASE_URL: postgresql://summarizer:${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}@database/summarizer
    REDIS_URL: redis://broker:6379/0
    # A proxy on the host arrives from Docker's gateway, whose address varies. The port is on loopback only.
    SUMMARIZER_PROXY: "*"

services:
  site:
    <<: *summarizer
    command: start --host 0.0.0.0 --workers ${SITE_WORKERS:-read,extract model}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
      - models:/models
    depends_on:
      database:
        condition: service_healthy
      broker:
        condition: service_started
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 15s
      start_period: 30m # the first start fetches the models

  gpu-worker:
    <<: *summarizer
    profiles: [gpu]
    command: worker --queues model --device cuda:0
    volumes:
      - models:/models
    depends_on:
      site:
        condition: service_healthy # it has migrated the database
    deploy: &first-gpu
      resources:
        reservations:
          devices:
            - driver: nvidia
              device_ids: ["0"]
              capabilities: [gpu]

  # In place of gpu-worker: vLLM writes, and the worker checks on the same card.
  vllm-worker:
    <<: *summarizer
    profiles: [vllm]
    command: worker --queues model --device cuda:0
    environment:
      <<: *environment
      SUMMARIZER_REWRITER: &served-model ${VLLM_MODEL:-Qwen/Qwen3-8B}
      SUMMARIZER_REWRITER_URL: http://vllm:8000/v1
    volumes:
      - models:/models
    depends_on:
      site:
        condition: service_healthy
      vllm:
        condition: service_healthy
    deploy: *first-gpu

  vllm: # its port is not published, so only the other containers reach it
    image: vllm/vllm-openai:v0.23.0
    profiles: [vllm]
    restart: unless-stopped
    command:
      - *served-model
      - --max-model-len=16384
      - --gpu-memory-utilization=0.85 # the rest is for the check
    environment:
      VLLM_NO_USAGE_STATS: "1"
      HF_HUB_DISABLE_TELEMETRY: "1"
    shm_size: 2gb
    volumes:
      - served-models:/root/.cache/huggingface
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health', timeout=5)"]
      interval: 15s
      start_period: 30m
    deploy: *first-gpu

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: summarizer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}
    # PostgreSQL would otherwise log a failed statement, with the document in it.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, summarizer]
      interval: 5s
      retries: 12

  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # lost messages are sent again from the database

volumes:
  data:
  database:
  models:
  served-models:
