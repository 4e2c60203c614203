# Brownie runs from an environment of its own. docs/chain.md has the commands.
project_structure:
  contracts: contracts/src
  build: build
  interfaces: build/interface-sources
  reports: build/reports

compiler:
  evm_version: shanghai
  solc:
    version: 0.8.39
    optimizer:
      enabled: true
      runs: 10000
    remappings:
      - "@openzeppelin/contracts=./node_modules/@openzeppelin/contracts"

networks:
  development:
    gas_limit: auto
    gas_price: null
    priority_fee: 1 gwei
