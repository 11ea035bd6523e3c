# The independent readers and the peers. Create it once, outside the checkout:
#   micromamba create -y -p "$HOME/.cache/ziggurat-peers" -f environment.yml
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - scipy
  - tifffile
  - imagecodecs
  - h5py
  - xarray
  - z5py
  - tensorstore>=0.1.80
  - ome-zarr>=0.15
  - libvips
