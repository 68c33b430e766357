FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr tesseract-ocr-chi-sim \
        libreoffice-writer libreoffice-impress libreoffice-calc \
    && rm -rf /var/lib/apt/lists/*

# The packages first, so that a change of code does not fetch torch again. Its wheel brings CUDA.
COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source

RUN useradd --create-home --uid 1000 summarizer \
    && install --directory --owner summarizer --group summarizer /data /models
USER 1000
WORKDIR /home/summarizer
ENV SUMMARIZER_DATA_DIR=/data \
    SUMMARIZER_CACHE_DIR=/models/converted \
    HF_HOME=/models/huggingface \
    PYTHONUNBUFFERED=1
VOLUME ["/data", "/models"]
EXPOSE 8000

ENTRYPOINT ["summarizer"]
CMD ["start", "--host", "0.0.0.0"]
