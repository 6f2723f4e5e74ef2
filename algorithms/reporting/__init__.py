"""The PDF report: what it holds, how it is drawn, and its pages."""
