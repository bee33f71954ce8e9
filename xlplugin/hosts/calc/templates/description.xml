<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006"
    xmlns:lo="http://libreoffice.org/extensions/description/2011"
    xmlns:d="http://openoffice.org/extensions/description/2006">
  <identifier value="{{ names.EXTENSION }}"/>
  <version value="{{ version }}"/>
  <display-name><name lang="en">xlplugin: Elo ratings for Calc</name></display-name>
  <dependencies>
    <lo:LibreOffice-minimal-version value="7.4" d:name="LibreOffice 7.4"/>
  </dependencies>
</description>
