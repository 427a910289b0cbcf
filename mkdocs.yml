# tools/book.py adds the lessons, and the pages in the README's table of docs. Build with `make book`.
site_name: Warpbook
use_directory_urls: false

theme:
  name: material
  font: false  # so that nothing is fetched from elsewhere
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      toggle: { icon: material/weather-night, name: Dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Light }

markdown_extensions:
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  nav: { omitted_files: ignore }  # the source files
  links: { not_found: warn, anchors: warn, absolute_links: warn, unrecognized_links: warn }
