#!/usr/bin/env python
from summarizer_site.cli import main

if __name__ == "__main__":
    main()
