# From the top of the checkout:
#   conda env create -f environment.yml
#   conda activate svm-course
#   svmlib lab .
name: svm-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - contourpy>=1.3
  - cvxpy>=1.6
  - ipywidgets>=8.1.5
  - joblib>=1.4
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.3
  - scikit-learn>=1.6
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - jupyterlab-slideshow>=0.3.4
      - matplotlib-fontja>=1.1
      - piqp>=0.6
      - .
