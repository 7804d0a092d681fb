"""From words at places on pages, as a PDF or OCR gives them, to paragraphs and tables."""
