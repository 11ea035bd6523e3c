# The independent readers. `interop/run` installs them.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - tifffile
  - imagecodecs
  - h5py
  - xarray
  - z5py
  - tensorstore>=0.1.80
  - ome-zarr>=0.15
  - libvips
