<?xml version="1.0" encoding="UTF-8"?>
<!-- Slides that are TIFF inside get no type here: it would take them from their present viewer. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="image/x-zeiss-czi">
    <comment>Zeiss CZI image</comment>
    <glob pattern="*.czi" weight="40"/>
  </mime-type>
  <mime-type type="image/x-nikon-nd2">
    <comment>Nikon ND2 image</comment>
    <glob pattern="*.nd2" weight="40"/>
  </mime-type>
  <mime-type type="image/x-leica-lif">
    <comment>Leica LIF image</comment>
    <glob pattern="*.lif" weight="40"/>
  </mime-type>
  <mime-type type="image/x-olympus-oir">
    <comment>Olympus OIR image</comment>
    <glob pattern="*.oir" weight="40"/>
  </mime-type>
  <mime-type type="image/x-imaris-ims">
    <comment>Imaris image</comment>
    <glob pattern="*.ims" weight="40"/>
  </mime-type>
</mime-info>
