# Untested: this image has never been built. docs/operations.md says what was tested instead.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr tesseract-ocr-eng tesseract-ocr-kor \
    && rm -rf /var/lib/apt/lists/*

RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source

RUN useradd --create-home --uid 1000 assay && install --directory --owner assay /data /models
USER assay
ENV ASSAY_HOME=/data ASSAY_CACHE_DIR=/models HF_HOME=/models/hub PYTHONUNBUFFERED=1
VOLUME ["/data", "/models"]

EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"]
ENTRYPOINT ["assay"]
CMD ["serve", "--host", "0.0.0.0"]
