apiVersion: keelson.dev/v1alpha1
kind: NodeCluster
metadata:
  name: demo
spec:
  region: eu-west-1
  domain: example.com
  kubernetes:
    version: v1.34.3
    sysext:
      amd64:
        # A placeholder, with which no node boots. Put in the hash that Flatcar publishes for
        # kubernetes-v1.34.3-x86-64.raw.
        sha256: "0000000000000000000000000000000000000000000000000000000000000000"
  controlPlane:
    replicas: 3
    availabilityZones: [eu-west-1a, eu-west-1b, eu-west-1c]
  network:
    vpcCIDR: 10.1.0.0/16
    serviceCIDR: 10.96.0.0/16
  tags:
    team: platform
  storage:
    bucket: example-node-configs
---
apiVersion: keelson.dev/v1alpha1
kind: NodePool
metadata:
  name: general
spec:
  cluster: demo
  labels:
    example.com/tier: general
  kubeletExtraArgs:
    - --system-reserved=cpu=100m,memory=256Mi
  fragments:
    - storage:
        files:
          - path: /etc/sysctl.d/90-inotify.conf
            contents:
              inline: |
                fs.inotify.max_user_instances = 1024
