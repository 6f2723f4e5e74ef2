"""SlickBrick finds potential oil slicks in SAR scenes and building changes in image pairs."""
