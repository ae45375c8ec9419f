# Stateless replicas. Push the image to your registry and name it below, then:
#   kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: crossrun
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: crossrun}
  template:
    metadata:
      labels: {app.kubernetes.io/name: crossrun}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The drain, the longest request, and some to spare.
      terminationGracePeriodSeconds: 65
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: crossrun}
      containers:
        - name: crossrun
          image: crossrun:0.1.0
          env:
            - {name: CROSSRUN_LOG_FORMAT, value: json}
            # Time for every node and ingress to learn that the pod is leaving.
            - {name: CROSSRUN_DRAIN_MS, value: "10000"}
          ports:
            - {name: http, containerPort: 8080}
          # The threads and the memory budget follow the limits.
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: crossrun
spec:
  selector: {app.kubernetes.io/name: crossrun}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: crossrun
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: crossrun}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: crossrun
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: crossrun}
